"""Pathfinding in a level, for the player and for a box."""

from __future__ import annotations

from collections.abc import Set
from typing import TYPE_CHECKING

from gridcade._core.geometry import Direction, Point

if TYPE_CHECKING:
    from gridcade.sokoban._game import Game

_WAYS = tuple(Direction)
# A box's cell, and the way of the push that put it there.
_State = tuple[Point, Direction]


def walk(game: Game, goal: Point) -> list[Direction] | None:
    """The shortest walk to `goal` that pushes nothing, or None if there is none."""
    return walk_over(game.level.floor - game.boxes, game.player, goal)


def reachable(game: Game) -> set[Point]:
    """Where the player can walk without a push."""
    free, found, queue = game.level.floor - game.boxes, {game.player}, [game.player]
    for cell in queue:
        near = free.intersection(map(cell.step, _WAYS)) - found
        found |= near
        queue += near
    return found


def walk_over(
    free: Set[Point], start: Point, goal: Point, box: Point | None = None
) -> list[Direction] | None:
    came: dict[Point, Direction | None] = {start: None}
    queue = [start]
    for cell in queue:
        if cell == goal:
            ways = []
            while way := came[cell]:
                ways.append(way)
                cell = cell.step(way, -1)
            return ways[::-1]
        for way in _WAYS:
            if (near := cell.step(way)) in free and near not in came and near != box:
                came[near] = way
                queue.append(near)
    return None


class BoxRoutes:
    """Every square that one box can be pushed to while the others stay, by the fewest pushes.

    With `pulls`, the same for reverse mode.
    """

    def __init__(self, game: Game, box: Point, pulls: bool = False) -> None:
        self.box = box
        self._player = game.player
        self._free = free = game.level.floor - game.boxes | {box}
        # The player stands before a box to pull it, and behind it to push it.
        self._side = side = 1 if pulls else -1
        self._came: dict[_State, _State | None] = {}
        self.targets: dict[Point, _State] = {}
        blocks = _blocks(free, box)
        for way in _WAYS:
            stand = box.step(way, side)
            if self._has_room(box, way) and walk_over(free, game.player, stand, box) is not None:
                self._came[box.step(way), way] = None
        queue = list(self._came)
        for state in queue:
            cell, last = state
            self.targets.setdefault(cell, state)
            # The player can get round the box just where the two sides share a block.
            block = blocks[cell, cell.step(last, side)]
            for way in _WAYS:
                after = cell.step(way), way
                if (
                    self._has_room(cell, way)
                    and after not in self._came
                    and blocks.get((cell, cell.step(way, side))) == block
                ):
                    self._came[after] = state
                    queue.append(after)
        self.targets.pop(box, None)

    def steps(self, target: Point) -> list[tuple[Direction, bool]]:
        """Return the moves that take the box to `target`, each with whether the box moves."""
        pushes, state = [], self.targets.get(target)
        while state:
            pushes.append(state[1])
            state = self._came[state]
        steps, player, box = [], self._player, self.box
        for way in reversed(pushes):
            stand = box.step(way, self._side)
            steps += [(each, False) for each in walk_over(self._free, player, stand, box) or []]
            steps.append((way, True))
            player, box = stand.step(way), box.step(way)
        return steps

    def _has_room(self, box: Point, way: Direction) -> bool:
        """Whether the box and the player both have a free square to end this move on."""
        return box.step(way) in self._free and box.step(way, self._side + 1) in self._free


def _blocks(free: Set[Point], root: Point) -> dict[tuple[Point, Point], int]:
    """Numbers each edge by its biconnected block (Hopcroft and Tarjan), with no recursion."""
    order, low, parent = {root: 0}, {root: 0}, {root: root}
    stack = [(root, iter(_WAYS))]
    while stack:
        cell, ways = stack[-1]
        if (way := next(ways, None)) is None:
            stack.pop()
            low[parent[cell]] = min(low[parent[cell]], low[cell])
        elif (near := cell.step(way)) in order:
            low[cell] = min(low[cell], order[near])
        elif near in free:
            order[near] = low[near] = len(order)
            parent[near] = cell
            stack.append((near, iter(_WAYS)))
    # The block of the edge from each cell up to its parent, which its other edges upwards share.
    above: dict[Point, int] = {}
    for cell in order:
        is_cut = low[cell] >= order[parent[cell]] or parent[cell] == root
        above[cell] = order[cell] if is_cut else above[parent[cell]]
    return {
        (cell, near): above[cell if order[cell] > order[near] else near]
        for cell in order
        for way in _WAYS
        if (near := cell.step(way)) in order
    }
