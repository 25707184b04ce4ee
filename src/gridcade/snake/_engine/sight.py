# cython: boundscheck=True, wraparound=True, nonecheck=True, cdivision=False, binding=True
"""The part of a bot's view that a search calls millions of times, and that is compiled for it."""

from typing import Any, Self

from gridcade._core.geometry import Direction
from gridcade.snake._engine.cells import Turn
from gridcade.snake._engine.phases import Phases
from gridcade.snake._engine.position import Position, SnakeView
from gridcade.snake._engine.step import look_ahead


class Sight:
    """A position as one of its snakes sees it. `View` adds the rest of what a bot can ask."""

    __slots__ = ("_number", "_phases", "_position", "_snakes", "safe_turns")

    def __init__(
        self,
        _position: Position,
        _phases: Phases,
        _number: int,
        safe_turns: tuple[Direction, ...],
        _snakes: tuple[SnakeView, ...] = (),
    ) -> None:
        self._position, self._phases, self._number = _position, _phases, _number
        # The ways that this snake can go without a crash, leaving other snakes' moves aside.
        self.safe_turns = safe_turns
        self._snakes = _snakes  # Made when they are first read.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._position, self._phases, self._number, self.safe_turns)

    @property
    def snakes(self) -> tuple[SnakeView, ...]:
        if not self._snakes:
            self._snakes = tuple([SnakeView(snake) for snake in self._position.snakes])
        return self._snakes

    @property
    def me(self) -> SnakeView:
        return (self._snakes or self.snakes)[self._number]

    def after(self, *turns: Turn) -> Self:
        """The view a step later, but without anything that chance would add.

        A single turn is `me`'s. Several go by the snakes' numbers. A snake with none goes straight.
        """
        return self._after(turns)

    def _after(self, turns: tuple[Turn, ...]) -> Self:
        """A .pxd file cannot give C types to a method with `*turns`, so the work is here."""
        kind = type(self)
        later = kind.__new__(kind)  # As in `Position.copy`, this spares `__init__`.
        later._position = look_ahead(self._position, self._phases, self._number, turns)
        later._phases, later._number, later._snakes = self._phases, self._number, ()
        later.safe_turns = later._position.safe_turns(self._number)
        return later
