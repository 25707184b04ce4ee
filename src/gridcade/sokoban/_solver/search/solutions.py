"""Converts the solver's solutions to LURD move notation, slices them, and merges partial ones."""

from __future__ import annotations

from array import array

import cython

from gridcade.sokoban._solver.board.move_generation import Routes, SearchDirection
from gridcade.sokoban._solver.board.position import Floor, Position
from gridcade.sokoban._solver.search.tree import Tree

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import box_of_push, pack_push, side_of_push

# A step's letter by the side that it goes to, and a push's by the side that the player is on.
_WALKS, _PUSHES = b"urdl", b"DLUR"
_WALK_LETTERS = "urdl"


class Notation:
    """Turns the moves of a search into single pushes, and converts between pushes and LURD."""

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor, pulls: bool = False) -> None:
        """With `pulls`, `play` pulls the boxes."""
        self.floor = floor
        self._position, self._routes = Position(floor), Routes(floor, pulls)

    def pushes(self, tree: Tree) -> list[int]:
        """The solution's pushes, once the forward and backward searches in `tree` have met."""
        return self.pushes_across(tree, tree)

    @cython.annotation_typing(True)
    def pushes_across(self, pushed: Tree, pulled: Tree) -> list[int]:
        moves = []
        for _, start, end, side in reversed(pushed.trail(pushed.last_push)):
            moves.append((start, end, self.floor.step[4 * end + side]))
        for node, start, end, _ in pulled.trail(pulled.last_pull):
            moves.append((end, start, pulled.player(node)))
        self.set_up(self.floor.boxes, self.floor.player)
        pushes: list[int] = []
        for start, end, player in moves:
            pushes += self.play(start, end, player)
        return pushes

    def set_up(self, boxes: array[int], player: int) -> None:
        self._position.set_up(boxes, player)

    def lurd(self, pushes: list[int]) -> str:
        """The moves, with the shortest walks between the pushes, until the level is won."""
        position, letters = self._position, bytearray()
        position.set_up(self.floor.goals, 0)
        solved = position.boxes_key
        position.set_up(self.floor.boxes, self.floor.player)
        for push in pushes:
            if position.player != self.floor.step[push]:
                self._walk_to(self.floor.step[push], letters)
            letters.append(_PUSHES[side_of_push(push)])
            position.move(box_of_push(push), self.floor.across[push])
            position.player = box_of_push(push)
            if position.boxes_key == solved:
                break
        return letters.decode()

    def lurd_ending_on(self, pushes: list[int], square: int) -> str | None:
        """Like `lurd`, with a last walk to `square`. None if the boxes shut the player off."""
        lurd, walk = self.lurd(pushes), bytearray()
        self.floor.budget.spend(10 * len(lurd))
        return lurd + walk.decode() if self._walk_to(square, walk) else None

    def read(self, lurd: str) -> list[int]:
        """The pushes in a LURD string, which must be legal and have every push in capitals."""
        here, pushes = self.floor.player, []
        for letter in lurd:
            here = self.floor.step[4 * here + _WALKS.index(letter.lower().encode())]
            if letter.isupper():
                pushes.append(pack_push(here, _PUSHES.index(letter.encode())))
        return pushes

    def end_of(self, lurd: str) -> int:
        """The player's square after these moves."""
        here = self.floor.player
        for letter in lurd.lower():
            here = self.floor.step[4 * here + _WALK_LETTERS.index(letter)]
        return here

    def _walk_to(self, goal: int, letters: bytearray) -> bool:
        """Adds the steps of a shortest walk to `letters`. False if there is no way."""
        position = self._position
        here, position.player = position.player, goal
        position.flood()
        position.measure_walks()
        self.floor.budget.spend(2 * position.reach)
        if position.seen[here] != position.stamp:
            return False
        while here != goal:
            side = 0
            while not self._leads_on(here, self.floor.step[4 * here + side]):
                side += 1
            letters.append(_WALKS[side])
            here = self.floor.step[4 * here + side]
        return True

    def _leads_on(self, here: int, near: int) -> bool:
        position = self._position
        return position.seen[near] == position.stamp and position.walk[near] < position.walk[here]

    def play(self, start: int, end: int, player: int) -> list[int]:
        """Takes a box to `end` by the fewest pushes that leave the player in reach of `player`.

        Returns the pushes. If there is no such way it returns none, and needs `set_up` again.
        """
        position, routes = self._position, self._routes
        position.flood()
        routes.barriers.survey(position)
        routes.from_position(position, start)
        position.move(start, end)
        position.player = player
        position.flood()
        i = 1
        while i < routes.count and (
            routes.square[i] != end
            or position.seen[self.floor.step[4 * end + routes.side[i]]] != position.stamp
        ):
            i += 1
        pushes = []
        while 0 < i < routes.count:
            pushes.append(pack_push(routes.square[routes.previous[i]], routes.side[i]))
            i = routes.previous[i]
        return pushes[::-1]


def _width_of(floor: Floor) -> int:
    """The width of the board. With one row of floor, any width that holds the row will do."""
    for square in range(1, floor.size):
        if above := floor.step[4 * square]:
            return floor.indexes[square] - floor.indexes[above]
    return floor.size + 1


class Slice:
    """A stretch of a solution as a level, whose goals are where the boxes stand at its end.

    Boxes that it does not move can be made walls. That leaves far fewer positions to search, and
    makes the estimated distances more accurate.
    """

    @cython.annotation_typing(True)
    def __init__(self, whole: Floor, lurd: str, first: int, count: int, has_walls: bool) -> None:
        """Skip `first` pushes of `lurd` and take the next `count`, with the walks around them."""
        self._whole = whole
        before, after = Position(whole), Position(whole)
        before.set_up(whole.boxes, whole.player)
        self._is_moved = whole.budget.ints(whole.size)
        start = self._play(before, lurd, 0, first, False)
        after.set_up(before.boxes, before.player)
        self._is_moved = whole.budget.ints(whole.size)
        end = self._play(after, lurd, start, count, True)
        self._before, self.lurd, self._after = lurd[:start], lurd[start:end], lurd[end:]
        self.is_last = end == len(lurd)
        width = _width_of(whole)
        self.floor = Floor(self._board(before, after, width, has_walls), width, whole.budget)
        self._notation = Notation(self.floor)
        self.pushes = self._notation.read(self.lurd)
        self._exit = self._notation.end_of(self.lurd)
        whole.budget.spend(10 * len(whole.indexes) + 40 * whole.size + 10_000)

    def moves(self, pushes: list[int]) -> str | None:
        """LURD for the slice, or None if these pushes shut the player off from what follows."""
        if self.is_last:
            return self._notation.lurd(pushes)
        return self._notation.lurd_ending_on(pushes, self._exit)

    def whole_with(self, moves: str) -> str:
        """The whole solution with `moves` in place of this slice, cut off once the level is won."""
        lurd, position = self._before + moves + self._after, Position(self._whole)
        position.set_up(self._whole.goals, 0)
        solved = position.boxes_key
        position.set_up(self._whole.boxes, self._whole.player)
        end = self._play(position, lurd, 0, 1, False)
        while position.boxes_key != solved:
            end = self._play(position, lurd, end, 1, False)
        return lurd[:end]

    def _play(self, position: Position, lurd: str, at: int, pushes: int, walks_on: bool) -> int:
        """Play `lurd` from index `at` for that many pushes, and return the index reached."""
        while at < len(lurd) and (pushes or (walks_on and lurd[at].islower())):
            side = _WALK_LETTERS.index(lurd[at].lower())
            position.player = here = self._whole.step[4 * position.player + side]
            if position.box_at[here]:
                position.move(here, self._whole.step[4 * here + side])
                self._is_moved[here] = 1
                pushes -= 1
            at += 1
            self._whole.budget.spend(10)
        return at

    def _board(self, before: Position, after: Position, width: int, has_walls: bool) -> bytes:
        whole = self._whole
        indexes = [whole.indexes[square] for square in range(1, whole.size)]
        # With a row of wall and a little more above and below.
        shift = width + 1 - min(indexes)
        board = bytearray(b"#") * (max(indexes) + shift + width + 2)
        for square in range(1, whole.size):
            has_box, is_goal = before.box_at[square] != 0, after.box_at[square] != 0
            if has_walls and has_box and not self._is_moved[square]:
                continue
            plain, on_goal = b"@+" if square == before.player else b"$*" if has_box else b" ."
            board[whole.indexes[square] + shift] = on_goal if is_goal else plain
        return bytes(board)


def parts_of(direction: SearchDirection) -> list[set[int]]:
    """Split a level into independent parts: sets of squares that no box can move between."""
    floor = direction.floor
    part = array("i", range(floor.size))
    reached, is_reached = list(floor.boxes), set(floor.boxes)
    for square in reached:
        for way in range(4 * square, 4 * square + 4):
            if direction.end[way]:
                part[_root(part, direction.end[way])] = _root(part, square)
                if direction.end[way] not in is_reached:
                    is_reached.add(direction.end[way])
                    reached.append(direction.end[way])
    parts: dict[int, set[int]] = {}
    for square in reached:
        parts.setdefault(_root(part, square), set()).add(square)
    floor.budget.spend(20 * len(reached))
    return [squares for squares in parts.values() if len(squares) > 1]


def _root(part: array[int], square: int) -> int:
    """Union-find: the square that stands for all of its part."""
    while part[square] != square:
        part[square] = part[part[square]]
        square = part[square]
    return square


def interleave(floor: Floor, solutions: list[list[int]], work: int) -> list[int] | None:
    """Interleave the solutions of independent parts so that the player can reach every push.

    One part's boxes can still block the player's way to another's. None if they always do, or if
    finding out takes more than that much work.
    """
    position, made = Position(floor), [0] * len(solutions)
    position.set_up(floor.boxes, floor.player)
    pushes: list[int] = []
    parts: list[int] = []  # Of each push.
    seen, total = set(), sum(map(len, solutions))
    floor.budget.allow(work)
    while len(pushes) < total and floor.budget.has_work():
        position.flood()
        floor.budget.spend(position.reach + 100 * len(solutions))
        # It keeps to one part for as long as it can, which saves walking.
        for part in [parts[len(parts) - 1] if parts else 0, *range(len(solutions))]:
            push = solutions[part][made[part]] if made[part] < len(solutions[part]) else 0
            step = tuple(made), part
            if position.seen[floor.step[push]] == position.stamp and step not in seen:
                seen.add(step)
                position.move(box_of_push(push), floor.across[push])
                position.player = box_of_push(push)
                made[part] += 1
                pushes.append(push)
                parts.append(part)
                break
        else:
            if not pushes:
                return None
            made[parts.pop()] -= 1
            _take_back(floor, position, pushes)
    return pushes if len(pushes) == total else None


def _take_back(floor: Floor, position: Position, pushes: list[int]) -> None:
    push = pushes.pop()
    position.move(floor.across[push], box_of_push(push))
    position.player = floor.step[push]
