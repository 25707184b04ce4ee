"""The commonest step, straight from view to view: each snake moves on, or has a plain meal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._core.geometry import Direction
from gridcade.snake._field import BODY, FOOD, GROUND, NO_CELL, OBSTACLE, Field
from gridcade.snake._food import Bonus
from gridcade.snake._rules import Rules
from gridcade.snake._snake import Turn, open_tail

if TYPE_CHECKING:
    from gridcade.snake._view import SnakeView, View

_WAYS = tuple(Direction)
_new, _set = object.__new__, object.__setattr__


def after_plain_moves(view: View, turns: tuple[Turn, ...]) -> View | None:
    """None if any more than that happens in the step."""
    before, snakes, moved = view._field, view.snakes, []
    if view.steps >= view._background.calm_until or len(turns) > len(snakes):
        return None
    field, foods, bonus = before.copy(), view.foods, view.bonus
    old_grid, grid, exits = before.grid, field.grid, field.exits
    for number, snake in enumerate(snakes):
        turn = turns[number] if number < len(turns) else None
        if turn is None:
            turn = snake.heading
        elif type(turn) is not Direction or turn is snake.heading.opposite:
            return None
        if snake.alive:
            cell = exits[turn.index][snake._body[0]]
            what = old_grid[cell]
            if grid[cell] != what:  # Another snake has just been there.
                return None
            if what == GROUND or _is_its_open_tail(snake, cell, view.rules):
                snake = _moved(snake, turn, cell)
                grid[snake._body.pop()] = GROUND
            elif what == FOOD and _is_a_plain_meal(view, snake, cell):
                snake = _moved(snake, turn, cell)
                snake._fed_at = view.steps + 1
                if snake.head in foods:
                    snake.score, snake.eaten = snake.score + view.rules.food_points, snake.eaten + 1
                    foods = tuple([food for food in foods if food != snake.head])
                else:
                    snake.score, bonus = snake.score + view.rules.bonus_points, None
            else:
                return None
            grid[cell] = BODY
        moved.append(snake)
    # Copying the attributes all at once is several times as quick as the constructor.
    later, values, me = _new(type(view)), view.__dict__.copy(), moved[view.me.number]
    values["steps"], values["snakes"], values["foods"] = view.steps + 1, tuple(moved), foods
    values["me"], values["_field"] = me, field
    values["safe_turns"] = safe_turns(me, field, view.rules)
    values["bonus"] = None if bonus is None else Bonus(bonus.cell, bonus.moves_left - 1)
    _set(later, "__dict__", values)
    return later


def safe_turns(snake: SnakeView, field: Field, rules: Rules) -> tuple[Direction, ...]:
    head, grid, exits, turns = snake._body[0], field.grid, field.exits, []
    ignored = None if snake.waiting or rules.reverse_key == "fatal" else snake.heading.opposite
    for index, way in enumerate(_WAYS):
        cell = exits[index][head]
        what = grid[cell]
        if way is ignored or what == OBSTACLE:
            continue
        if what == BODY:
            if _is_its_open_tail(snake, cell, rules):
                turns.append(way)
        elif what in (GROUND, FOOD) or field.may_enter(cell, head, NO_CELL):
            turns.append(way)
    return tuple(turns)


def _is_its_open_tail(snake: SnakeView, cell: int, rules: Rules) -> bool:
    length = len(snake._body)
    return cell == snake._body[length - 1] and cell == open_tail(rules, cell, length)


def _is_a_plain_meal(view: View, snake: SnakeView, cell: int) -> bool:
    """Food or the bonus, after which the snake is only longer, and the game goes on."""
    rules, field = view.rules, view._field
    if field.points[cell] == view.extras.berry or rules.swap_ends or rules.poisons:
        return False
    if 0 < rules.molt_length <= len(snake) + 1 or 0 < rules.food_to_win <= snake.eaten + 1:
        return False
    # With free ground beside it, the field cannot be full.
    return GROUND in [field.grid[way[cell]] for way in field.exits]


def _moved(snake: SnakeView, way: Direction, cell: int) -> SnakeView:
    """With a new head, and still with its tail."""
    twin, values = _new(type(snake)), snake.__dict__.copy()
    values["heading"], values["head"], values["_cells"] = way, snake._points[cell], ()
    values["_body"] = [cell, *snake._body]
    twin.__dict__ = values
    return twin
