"""A copy of a game that is played elsewhere: on a host's machine, or by a student's code."""

from collections.abc import Collection
from typing import NamedTuple

from gridcade._core.geometry import Direction, Point
from gridcade.snake._engine.cells import BODY, CRATE, FOOD, OBSTACLE, POISON, Bonus, Extras
from gridcade.snake._engine.starts import bare_position
from gridcade.snake._events import Died, Outcome
from gridcade.snake._game import GameState
from gridcade.snake._rules import Rules


class Tally(NamedTuple):
    """A snake's counts and state, without its cells. `returns` and `starves` are step numbers."""

    score: int
    eaten: int
    lives: int
    health: int
    on_field: bool
    waiting: bool
    returns: int | None
    starves: int | None
    death: Died | None


class Mirror(GameState):
    """A copy of a game that cannot be stepped. It is set from outside, and used for drawing."""

    def __init__(self, rules: Rules, snakes: int) -> None:
        super().__init__(bare_position(rules, snakes))
        self._ground = bytes(self._field.grid)  # With the walls and the skin, which only grow.
        self._starves: dict[int, int] = {}  # For each hungry snake, the step at which it starves.

    def set_progress(self, steps: int, outcome: Outcome | None = None) -> None:
        self._position.steps, self._position.outcome = steps, outcome
        self._count_energy()

    def _count_energy(self) -> None:
        for number, step in self._starves.items():
            self.snakes[number].energy = max(0, step - self.steps)

    def cell_after(self, cell: int, way: Direction) -> int:
        """The next cell that way. Both cells are numbers, as in the grid."""
        return self._field.exits[way.index][cell]

    def lay(self, number: int, cells: list[int], heading: Direction) -> None:
        """Puts a snake on `cells`, head first. The grid is not updated until `set_things`."""
        snake = self.snakes[number]
        snake._body.fill(cells)
        snake._head, snake.heading = cells[0], heading

    def take_turn(self, number: int) -> Direction:
        """Turn a snake the first way in its queue of turns, if any, and return its heading."""
        snake = self.snakes[number]
        if snake._turns:
            snake.heading, snake._turns = snake._turns[0], snake._turns[1:]
        return snake.heading

    def drop_turns(self, number: int) -> None:
        self.snakes[number]._turns = ()

    def has_turns(self, number: int) -> bool:
        return bool(self.snakes[number]._turns)

    def set_tally(self, number: int, tally: Tally) -> None:
        snake = self.snakes[number]
        snake.score, snake.eaten, snake.lives = tally.score, tally.eaten, tally.lives
        snake.health, snake.on_field, snake.waiting = tally.health, tally.on_field, tally.waiting
        snake._returns_at, snake.death = tally.returns, tally.death
        self._starves.pop(number, None)
        if tally.starves is not None:
            self._starves[number] = tally.starves
            self._count_energy()

    def set_things(
        self, foods: Collection[Point], bonus: Bonus | None, extras: Extras, skin: frozenset[Point]
    ) -> None:
        position, field = self._position, self._field
        grid = field.grid
        grid[:] = self._ground
        if extras.walls is not self.extras.walls or skin is not self.skin:
            field.mark((extras.walls - self.extras.walls) | (skin - self.skin), OBSTACLE)
            self._ground = bytes(grid)
        if extras.hazards != self.extras.hazards:
            position.set_hazards(extras.hazards)
        position.foods, position.extras, position.skin = tuple(foods), extras, skin
        position.bonus_cell, position.bonus_moves_left = bonus or (None, 0)
        field.mark([*foods, *filter(None, [position.bonus_cell, extras.berry])], FOOD)
        field.mark(extras.poisons, POISON)
        field.mark(extras.crates, CRATE)
        for snake in self.snakes:
            snake._note_tail()
            for cell in snake._cells() if snake.on_field else ():
                grid[cell] = BODY
