"""Who crashes in a step, and why. It is judged before any snake moves, so none goes first."""

from collections.abc import Sequence
from typing import NamedTuple

from gridcade.snake._engine.cells import BODY, CRATE, POISON
from gridcade.snake._engine.position import Field, Snake
from gridcade.snake._events import Cause

# A snake, and the cell that its head is about to enter.
Move = tuple[Snake, int]


class Crash(NamedTuple):
    """What a snake is about to run into."""

    cause: Cause
    rivals: tuple[Snake, ...] = ()


def crashes_among(field: Field, snakes: Sequence[Snake], moves: list[Move]) -> dict[Snake, Crash]:
    cells = [cell for _, cell in moves]
    # A crate needs the cell beyond it as much as a head needs its own.
    pushed_to = {s: field.beyond(s._head, cell) for s, cell in moves if field.grid[cell] == CRATE}
    crashes = {}
    for snake, cell in moves:
        if not snake._may_enter(cell):
            crashes[snake] = crash_into(field, snakes, snake, cell, moves)
        elif cells.count(cell) > 1:
            rivals = tuple(other for other, its in moves if its == cell and other is not snake)
            crashes[snake] = Crash(Cause.HEAD_ON, rivals)
        elif snake in pushed_to and [*cells, *pushed_to.values()].count(pushed_to[snake]) > 1:
            crashes[snake] = Crash(Cause.CRATE)
    return crashes


def crash_into(
    field: Field, snakes: Sequence[Snake], snake: Snake, cell: int, moves: list[Move]
) -> Crash:
    """The crash of a snake that moves into `cell`, which it may not enter."""
    if cell == field.wall:
        return Crash(Cause.WALL)
    if field.grid[cell] != BODY:
        causes = {POISON: Cause.POISON, CRATE: Cause.CRATE}
        return Crash(causes.get(field.grid[cell], Cause.OBSTACLE))
    owner = next(s for s in snakes if s.on_field and cell in s._cells())
    if owner is snake:
        return Crash(Cause.ITSELF)
    are_face_to_face = cell == owner._head and (owner, snake._head) in moves
    return Crash(Cause.HEAD_ON if are_face_to_face else Cause.SNAKE, (owner,))
