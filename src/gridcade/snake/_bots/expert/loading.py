"""Reads a view into the search's board and its evaluation."""

from array import array

from gridcade.snake._bots.expert.board import Board, ints
from gridcade.snake._bots.expert.evaluation import Evaluation
from gridcade.snake._bots.expert.weights import Weights
from gridcade.snake._engine.cells import BODY, FOOD, GROUND
from gridcade.snake._engine.position import Field, SnakeView
from gridcade.snake._engine.royale import moves_until_closing
from gridcade.snake._rules import hunger_limit
from gridcade.snake._view import View

_FOR_EVER = 1 << 20  # In moves.
_SHUT = 1 << 62  # A gate that no flood opens.
_MOST_FOODS = 8  # The nearest, which draw a snake on even if it would not be first to them.
_SOON = 6  # The flood takes a cell that closes within so many moves for a wall.
_IS_WALL = bytes(what not in (GROUND, BODY, FOOD) for what in range(256))
_WORTH = (0, 1, 1, 2, 4)  # The room that a cell counts for, by its number of open neighbours.


def living(view: View) -> list[SnakeView]:
    """The snakes in the order of the board's: the view's own, and then its living rivals."""
    return [view.me, *(snake for snake in view.snakes if snake.alive and snake is not view.me)]


class Loader:
    """A board and its evaluation for one field, which are loaded anew for each move."""

    def __init__(self, field: Field) -> None:
        self.exits = field.exits
        self.board = Board(field.width, field.height, field.exits)
        self.evaluation = Evaluation(self.board)
        self._walls = b""

    def load(self, view: View, weights: Weights) -> None:
        rules, phases, field, snakes = view.rules, view._phases, view._field, living(view)
        self._survey(view)
        open_until, gates, worth = self._open_until[:], self._gates[:], self._worth[:]
        food, hazard = ints(len(worth)), ints(len(worth))
        for point in view.foods:
            food[field.cell(point)] = 1
        if view.bonus:
            points = rules.bonus_points // max(1, rules.food_points)
            food[field.cell(view.bonus.cell)] = max(1, min(points, 9))
        for cell in map(field.cell, view.extras.hazards):
            hazard[cell] = field.hazards_on(cell)
            if rules.hazard_damage > 0:
                worth[cell] = min(worth[cell], 1)
            if hazard[cell] * rules.hazard_damage >= hunger_limit(rules) - 1 and not food[cell]:
                gates[cell] = _SHUT
        for point, moves in moves_until_closing(view._position).items():
            cell = field.cell(point)
            open_until[cell], worth[cell], hazard[cell] = min(moves, open_until[cell]), 0, 1
            if moves <= _SOON and view.me.head not in view.extras.closing:
                gates[cell] = _SHUT
        self.board.set_rules(
            wraps=field.wraps,
            tails_go_first=phases.tails_move_first,
            own_tail_is_safe=rules.tail == "safe",
            may_reverse=rules.reverse_key != "ignored",
            longer_wins=phases.longer_wins_a_head_on,
            dead_leave=bool(phases.deaths),
            full_energy=hunger_limit(rules) or _FOR_EVER,
            hazard_damage=rules.hazard_damage if view.extras.hazards else 0,
        )
        self.board.set_cells(open_until, food, hazard)
        self.board.set_snakes(
            [snake._body for snake in snakes],
            [snake.heading.index for snake in snakes],
            [_FOR_EVER if snake.energy is None else max(1, snake.energy) for snake in snakes],
        )
        foods = sorted(view.foods, key=lambda point: field.distance(point, view.me.head))
        self.evaluation.prepare(weights, gates, worth, list(map(field.cell, foods[:_MOST_FOODS])))

    def _survey(self, view: View) -> None:
        """Makes the tables that depend only on the walls, unless those are as they last were."""
        field = view._field
        walls = field.grid.translate(_IS_WALL)
        for snake in view.snakes:
            for cell in snake._body if snake.on_field and not snake.alive else ():
                walls[cell] = 1
        if walls == self._walls:
            return
        self._walls = bytes(walls)
        self._open_until = array("i", [0 if wall else _FOR_EVER for wall in walls])
        self._gates = array("q", [_SHUT if wall else 0 for wall in walls])
        sides = zip(*field.exits, strict=True)
        worth = [_WORTH[4 - walls[a] - walls[b] - walls[c] - walls[d]] for a, b, c, d in sides]
        self._worth = array("i", [*worth, 0])
