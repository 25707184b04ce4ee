"""Draws the floor and goals of a compact level at random, and makes small changes to them.

A square is the number y * width + x.
"""

from typing import NamedTuple

from gridcade._core.rng import Rng
from gridcade.sokoban._generator.grid import LevelGrid

SYMMETRIES = ("none", "mirror", "flip", "half-turn")
_LARGEST_CLUSTER = 7
_PIECES = ((2, 2), (2, 3), (3, 2), (3, 3), (2, 3), (3, 2), (1, 3), (3, 1), (1, 4), (4, 1))


class Room(NamedTuple):
    """The floor and goals of a level that has no boxes yet."""

    floor: frozenset[int]
    goals: frozenset[int]


class RoomBuilder:
    """Draws and changes rooms.

    Its rooms have about `area` squares. A symmetry is of the walls, and not of the goals.
    """

    def __init__(self, grid: LevelGrid, area: int, goals: int, symmetry: str, rng: Rng) -> None:
        self._grid, self._area, self._goals, self._rng = grid, area, goals, rng
        self._symmetry = symmetry
        self._inside = frozenset(grid.inside())
        self._is_clustered = rng.below(3) > 0

    def draw(self) -> Room:
        """Draws a room from small touching rectangles, with pillars in wide spaces."""
        (width, height), rng = self._grid, self._rng
        floor = self._images(height // 2 * width + width // 2)
        floor |= self._images((height - 1) // 2 * width + width // 2)
        around = [x + y for x in (-1, 0, 1) for y in (-width, 0, width)]
        for _ in range(20 * self._area):
            piece = self._piece(rng.choice(sorted(floor)) + rng.choice(self._grid.steps))
            if 2 * len(piece - floor) >= len(piece) or not rng.below(10):
                floor |= piece
            if len(floor) >= self._area:
                break
        for square in sorted(floor):
            if all(square + step in floor for step in around) and rng.below(3):
                floor -= self._images(square)
        # A piece that was cut off at the rim may not have joined the rest.
        floor = max(
            (set(self._grid.flood(floor, rng.choice(sorted(floor)))) for _ in range(2)), key=len
        )
        goals: set[int] = set()
        while len(goals) < min(self._goals, len(floor)):
            goals.add(self._goal(floor, goals))
        return Room(frozenset(floor), frozenset(goals))

    def change(self, room: Room) -> Room | None:
        """Moves a goal, or opens or closes squares. None if that spoils the room."""
        floor, goals, rng = set(room.floor), set(room.goals), self._rng
        kind = rng.below(5)  # 0 moves a goal, 1 closes, 2 closes and opens, 3 opens, 4 opens two.
        if kind == 0:
            goals.remove(rng.choice(sorted(goals)))
            goals.add(self._goal(floor, goals))
        if kind in (1, 2):
            floor -= self._images(rng.choice(sorted(floor)))
        if kind > 1:
            edge = {square + step for square in floor for step in self._grid.steps} - floor
            square = rng.choice(sorted(edge & self._inside or floor))
            floor |= self._images(square)
            floor |= self._images(square + rng.choice(self._grid.steps)) if kind == 4 else set()
        changed = Room(frozenset(floor), frozenset(goals))
        if not goals <= floor or len(floor) > self._area + 3 or changed == room:
            return None
        return changed if len(self._grid.flood(floor, min(floor))) == len(floor) else None

    def _images(self, square: int) -> set[int]:
        """The square and its mirror image under the symmetry, or nothing if it is on the rim."""
        width, height = self._grid
        y, x = divmod(square, width)
        x = width - 1 - x if self._symmetry in ("mirror", "half-turn") else x
        y = height - 1 - y if self._symmetry in ("flip", "half-turn") else y
        return {square, y * width + x} if square in self._inside else set()

    def _piece(self, square: int) -> set[int]:
        (across, down), width = self._rng.choice(_PIECES), self._grid.width
        left = square % width - self._rng.below(across)
        top = square // width - self._rng.below(down)
        columns = range(max(0, left), min(width, left + across))
        squares = (y * width + x for y in range(top, top + down) for x in columns)
        return {image for each in squares for image in self._images(each)}

    def _goal(self, floor: set[int], goals: set[int]) -> int:
        """Picks a goal that a box can be pushed onto, beside another if goals are clustered."""
        steps, free = self._grid.steps, sorted(floor - goals)
        usable = [s for s in free if self._grid.can_pull(s, floor)]
        joins = self._is_clustered and len(goals) % _LARGEST_CLUSTER
        near = [s for s in usable if joins and any(s + d in goals for d in steps)]
        return self._rng.choice(near or usable or free)


def corners(grid: LevelGrid, floor: frozenset[int]) -> int:
    """Counts the walls' corners, as a measure of raggedness. A diagonal touch counts extra."""
    width, total = grid.width, 0
    for a in {square - step for square in floor for step in (0, 1, width, width + 1)}:
        pattern = a in floor, a + 1 in floor, a + width in floor, a + width + 1 in floor
        if pattern[0] == pattern[3] != pattern[1] == pattern[2]:
            total += 2
        elif pattern.count(True) in (1, 3):
            total += 1
    return total
