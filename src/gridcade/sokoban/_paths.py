"""Finding the way across a level, for the player and for a box."""

from collections.abc import Set

from gridcade._core.geometry import Direction, Point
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
    """Every square that one box can be pushed to while the others stay, by the fewest pushes."""

    def __init__(self, game: Game, box: Point) -> None:
        self.box = box
        self._player = game.player
        self._free = free = game.level.floor - game.boxes | {box}
        self._came: dict[_State, _State | None] = {}
        self.targets: dict[Point, _State] = {}
        blocks = _blocks(free, box)
        for way in _WAYS:
            behind = box.step(way, -1)
            if box.step(way) in free and walk_over(free, game.player, behind, box) is not None:
                self._came[box.step(way), way] = None
        queue = list(self._came)
        for state in queue:
            cell, last = state
            self.targets.setdefault(cell, state)
            # The player can get round the box just where the two sides share a block.
            side = blocks[cell, cell.step(last, -1)]
            for way in _WAYS:
                after = cell.step(way), way
                if (
                    after[0] in free
                    and after not in self._came
                    and blocks.get((cell, cell.step(way, -1))) == side
                ):
                    self._came[after] = state
                    queue.append(after)
        self.targets.pop(box, None)

    def moves(self, target: Point) -> list[Direction]:
        pushes, state = [], self.targets.get(target)
        while state:
            pushes.append(state[1])
            state = self._came[state]
        moves, player, box = [], self._player, self.box
        for way in reversed(pushes):
            moves += [*(walk_over(self._free, player, box.step(way, -1), box) or []), way]
            player, box = box, box.step(way)
        return moves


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
