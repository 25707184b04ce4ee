"""The Learn screen's tiny game, whose moves are repeated on three data structures."""

from collections.abc import Iterable

from gridcade._core.geometry import BY_LETTER, Direction
from gridcade._learn.comparison.bodies import (
    three_bodies,
)
from gridcade.lessons._counting import Cost
from gridcade.snake import Event, Game, Moved, Rules

# A Hamiltonian cycle, as the direction out of each cell. A snake that follows it never crashes.
_CYCLE = (
    "rrrd",
    "udld",
    "ulul",
)
RULES = Rules(width=len(_CYCLE[0]), height=len(_CYCLE), start=(2, 0), tail="safe")
# Along the cycle, this seed gives two plain moves and then a meal.
SEED = 23


class Demo:
    """The Learn screen's game, and the three bodies that follow it.

    It cannot undo. To go back, make a new one from fewer moves.
    """

    def __init__(self, moves: Iterable[Direction] = (), seed: int = SEED) -> None:
        self.game = Game(RULES, seed=seed)
        self.bodies = three_bodies(self.game.snake.cells, RULES.width, RULES.height)
        self.lists, self.linked, self.queue = self.bodies
        for body in self.bodies:
            body.tally.clear()  # Setting up is no part of a move.
        self.totals = [Cost() for _ in self.bodies]
        self.moves: list[Direction] = []
        self.moved: Moved | None = None  # The last move, as the game reported it.
        for way in moves:
            self.step(way)

    def open_ways(self) -> list[Direction]:
        """The directions that do not crash, with that of the usual route first."""
        snake = self.game.snake
        usual = BY_LETTER[_CYCLE[snake.head.y][snake.head.x]]
        ways = [usual, *(way for way in Direction if way is not usual)]
        return [] if self.game.over else [way for way in ways if snake.is_safe(way)]

    def step(self, way: Direction) -> list[Event]:
        """Move the snake and all three bodies. `way` must be one of the `open_ways`."""
        events = self.game.step(way)
        self.moves.append(way)
        self.moved = moved = next(event for event in events if isinstance(event, Moved))
        for number, body in enumerate(self.bodies):
            cost = body.counted_move(moved.head, grows=moved.vacated is None)
            self.totals[number] = self.totals[number].plus(cost)
        return events
