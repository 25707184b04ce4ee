"""Where something deadly can be put without shutting off any ground or ambushing a snake."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._core.geometry import Direction
from gridcade.snake._field import BODY, FOOD, GROUND

if TYPE_CHECKING:
    from gridcade.snake._game import Game

_LEAST_WARNING = 4  # In moves from any head.


def is_a_clearing(game: Game, cell: int) -> bool:
    """A free cell with a way right round it, so that blocking it makes no blind alley."""
    field = game._field
    point = field.points[cell]
    if not game._food.may_lie_on(cell) or point in game.extras.goals:
        return False
    if any(field.distance(point, s.head) < _LEAST_WARNING for s in game.snakes if s.alive):
        return False
    sides = [field.beside(point, way) for way in (Direction.LEFT, Direction.RIGHT)]
    ends = [
        field.beside(each, way)
        for each in (point, *sides)
        for way in (Direction.UP, Direction.DOWN)
    ]
    return all(field.grid[field.cell(near)] in (GROUND, BODY, FOOD) for near in (*sides, *ends))
