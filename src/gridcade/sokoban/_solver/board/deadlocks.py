"""Deadlock detection: three tests that prove that a position cannot be solved."""

import cython

from gridcade.sokoban._solver.board.move_generation import PushFinder, SearchDirection
from gridcade.sokoban._solver.board.position import Position
from gridcade.sokoban._solver.containers import HashTable, TranspositionTable

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import box_of_push, side_of_push

_SHUT, _OPEN, _SOLID = 0, 1, 2


class FreezeDeadlocks:
    """Finds freeze deadlocks, in which a box that is off target can never move again.

    It takes away each box that the player could move, and lets the player into the space. That
    frees more than any real move would, so the boxes that are left are as good as walls.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection) -> None:
        self.direction = direction
        self.floor = floor = direction.floor
        self.count = 0
        self.boxes = floor.budget.ints(floor.box_count)
        self._state, self._stack = floor.budget.ints(floor.size), floor.budget.ints(floor.size + 1)

    def is_dead(self, position: Position) -> bool:
        """Whether a box is frozen off target. The position must have been flooded."""
        stamp = position.stamp
        for square in range(self.floor.size):
            seen = position.seen[square]
            self._state[square] = _SOLID if seen > stamp else _OPEN if seen == stamp else _SHUT
        for i in range(position.count):
            self.boxes[i] = position.boxes[i]
        before, count = 0, position.count
        while count != before:
            before, count = count, 0
            for i in range(before):
                box = self.boxes[i]
                if self._can_move(box):
                    self._open(box)
                else:
                    self.boxes[count] = box
                    count += 1
        self.count = count
        for i in range(count):
            if not self.direction.is_target[self.boxes[i]]:
                return True
        # Pulling must also end where the player starts.
        return self.direction.pulls and self._state[self.floor.player] != _OPEN

    def shuts_a_target(self) -> bool:
        """After `is_dead`, whether the frozen boxes wall off an empty target."""
        for i in range(self.floor.box_count if self.count else 0):
            if self._state[self.direction.targets[i]] == _SHUT:
                return True
        return False

    def culprits(self) -> tuple[list[int], list[int]]:
        """After `is_dead`, the frozen boxes and the free squares that they wall off."""
        boxes = [self.boxes[i] for i in range(self.count)]
        return boxes, [n for n in range(1, self.floor.size) if self._state[n] == _SHUT]

    def _can_move(self, box: int) -> bool:
        for way in range(4 * box, 4 * box + 4):
            is_reached = self._state[self.floor.step[way]] == _OPEN
            if is_reached and self._state[self.direction.needed[way]] != _SOLID:
                return True
        return False

    def _open(self, square: int) -> None:
        self._state[square], self._stack[0], top = _OPEN, square, 1
        while top:
            top -= 1
            here = self._stack[top]
            for side in range(4):
                near = self.floor.step[4 * here + side]
                if self._state[near] == _SHUT:
                    self._state[near], self._stack[top] = _OPEN, near
                    top += 1


# A set of targets is the bits of one number. Levels with more go without this check.
_MOST_BOXES = 62
_MOST_SETS = 1 << 21


class BipartiteDeadlocks:
    """Finds bipartite deadlocks, in which the targets cannot each get a box of their own.

    Frozen boxes count as walls. For each set of them, it caches the targets that a box on
    each square can reach.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection) -> None:
        self.direction = direction
        self.floor = floor = direction.floor
        self._known, self._walls = HashTable(floor.budget), Position(floor)
        self._serves = floor.budget.longs(8 * floor.size)
        self._owner = floor.budget.ints(floor.box_count)
        self._first = self._free = self._tried = 0
        self.key = floor.keys[0]  # A hash of the frozen boxes.

    def look(self, position: Position) -> int:
        """Treats its frozen boxes as walls in later calls of `is_live` and `is_short`."""
        if self.floor.box_count > _MOST_BOXES:
            return 0
        self.key = self.floor.keys[0]
        for i in range(position.frozen):
            self.key ^= self.floor.keys[position.boxes[i]]
        self._first = (self._known.get(self.key) - 1) * self.floor.size
        if self._first < 0:
            if (self._known.count + 1) * self.floor.size > len(self._serves):
                self._known.clear()
                with cython.gil:
                    self._serves = self.floor.budget.longs(min(4 * len(self._serves), _MOST_SETS))
            self._first = self._known.count * self.floor.size
            self._known.put(self.key, self._known.count + 1)
            self._find_served(position)
        return 0

    def is_live(self, square: int) -> bool:
        if self.floor.box_count > _MOST_BOXES:
            return self.direction.nearest[square] < self.direction.far
        return self._serves[self._first + square] != 0

    def is_short(self, position: Position) -> bool:
        """Whether no matching gives each box a target."""
        if self.floor.box_count > _MOST_BOXES:
            return False
        self._free = _only(self.floor.box_count) - 1
        for i in range(position.count):
            self._tried = 0
            if not self._place(position.boxes[i]):
                return True
        return False

    @cython.annotation_typing(True)
    def culprits(self, position: Position) -> tuple[list[int], list[int]]:
        """After `is_short`, the boxes with too few targets, and the targets with too few boxes."""
        count = self.floor.box_count
        self._free, boxes = _only(count) - 1, set()
        for i in range(position.count):
            self._tried = 0
            if not self._place(position.boxes[i]):
                boxes.add(position.boxes[i])
                boxes.update([self._owner[n] for n in range(count) if self._tried & _only(n)])
        # A target is as short of boxes as an empty one, if its own box could go there instead.
        short, before = self._free, 0
        while short != before:
            before = short
            for target in range(count):
                if self._serves[self._first + self._owner[target]] & short:
                    short |= _only(target)
        return sorted(boxes), [self.direction.targets[n] for n in range(count) if short & _only(n)]

    def _place(self, box: int) -> bool:
        choices = self._serves[self._first + box]
        free = choices & self._free
        if free:
            free = _lowest(free)
            self._free ^= free
            self._owner[_target_of(free)] = box
            return True
        while choices & ~self._tried:
            bit = _lowest(choices & ~self._tried)
            self._tried |= bit
            if self._place(self._owner[_target_of(bit)]):
                self._owner[_target_of(bit)] = box
                return True
        return False

    def _find_served(self, position: Position) -> None:
        self._walls.clear()
        for i in range(position.frozen):
            self._walls.add(position.boxes[i])
        self.direction.back.barriers.survey(self._walls)
        for square in range(self.floor.size):
            self._serves[self._first + square] = 0
        for target in range(self.floor.box_count):
            square = self.direction.targets[target]
            self.direction.back.clear()
            if self._walls.box_at[square]:
                self.direction.back.start(square, 0)
            else:
                self.direction.back.start_on_any_side(square)
            self.direction.back.spread()
            for i in range(self.direction.back.count):
                self._serves[self._first + self.direction.back.square[i]] |= _only(target)


def _only(target: int) -> int:
    """The bit set that holds just this target."""
    first = 1  # A variable has 64 bits in C, where a bare 1 has 32.
    return first << target


def _lowest(targets: int) -> int:
    """The bit set that holds just the lowest of these targets."""
    return targets & -targets


def _target_of(bit: int) -> int:
    """The number of the only target in a bit set."""
    number, half = 0, 32
    while half:
        number += half if bit >> number + half else 0
        half //= 2
    return number


# Greater values in the table of verdicts number the search that last came by.
_DEAD, _ALIVE, _UNKNOWN = 1, 2, 3
_MOST_CORRAL_BOXES, _MOST_NODES, _MOST_VERDICTS = 14, 100, 3 << 19
# A node's parent, player, hole and count of boxes, and then the boxes.
_ROW = 4 + _MOST_CORRAL_BOXES


def _pack_rank(boxes: int, reach: int) -> int:
    """A rank above 0 that is greater for fewer boxes, then for more floor in reach."""
    return (1 + _MOST_CORRAL_BOXES - boxes << 16) + reach


class CorralDeadlocks:
    """Finds corral deadlocks, by a small search on the boxes that fence off part of the floor.

    Taking boxes away only helps. So if a few of them cannot be solved, nor can all. The search
    drops each box as it comes loose, and its verdicts are kept, since the same few turn up in many
    positions. A hole is an empty target that has been shut off all along, so that no dropped box
    can have filled it.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection, tries_wide: bool) -> None:
        """With `tries_wide`, a corral that passes is tried again with all that it touches."""
        self.direction, self._tries_wide = direction, tries_wide
        self.floor = floor = direction.floor
        self._frozen, self._finder = FreezeDeadlocks(direction), PushFinder(direction)
        self._part, self._parent = Position(floor), Position(floor)
        budget = floor.budget
        self._verdicts = HashTable(budget)
        self._in, self._members = budget.longs(floor.size), budget.ints(floor.size)
        self._rows, self._keys = budget.ints(_MOST_NODES * _ROW), budget.longs(_MOST_NODES)
        self._rank = budget.ints(_MOST_NODES)
        self._stamp = self._size = self._count = self._hole = 0
        self._search = _UNKNOWN
        # Verdicts that threads share, so that only one of them searches each corral.
        self.shared: TranspositionTable | None = None

    def is_dead(self, position: Position, moved: int) -> int:
        """Whether a corral near the `moved` box is a deadlock. With 0, it checks all corrals."""
        if position.reach + position.count == self.floor.size - 1:
            return False
        if self._verdicts.count > _MOST_VERDICTS - 2 * _MOST_NODES:
            self._verdicts.clear()
            self._search = _UNKNOWN
        for attempt in range(2 if self._tries_wide else 1):
            before = self._stamp
            for square in range(1, self.floor.size):
                if position.seen[square] >= position.stamp or self._in[square] > before:
                    continue
                self._gather(position, square, attempt == 1)
                if self._in[moved] == self._stamp and self._judge(position) == _DEAD:
                    return True
        return False

    @cython.annotation_typing(True)
    def culprits(self, position: Position) -> tuple[list[int], list[int]]:
        """After `is_dead`, the boxes and the free squares of the corral."""
        members = [self._members[i] for i in range(self._size)]
        boxes = [square for square in members if position.box_at[square]]
        return boxes, [square for square in members if not position.box_at[square]]

    def _take(self, square: int) -> None:
        if self._in[square] != self._stamp:
            self._in[square], self._members[self._size] = self._stamp, square
            self._size += 1

    def _gather(self, position: Position, square: int, is_wide: bool) -> None:
        """Collects a corral, its fence and the boxes next to that.

        If `is_wide`, it also takes in every box and corral that those touch.
        """
        self._stamp += 1
        self._in[0], self._size = self._stamp, 0
        self._take(square)
        done = 0
        while done < self._size:
            here = self._members[done]
            done += 1
            if is_wide or not position.box_at[here]:
                for way in range(4 * here, 4 * here + 4):
                    if position.seen[self.floor.step[way]] != position.stamp:
                        self._take(self.floor.step[way])
        for i in range(0 if is_wide else done):
            here = self._members[i]
            for way in range(4 * here, 4 * here + 4):
                if position.box_at[self.floor.step[way]]:
                    self._take(self.floor.step[way])

    def _judge(self, position: Position) -> int:
        self._part.clear()
        self._part.player, self._hole = position.player, 0
        for i in range(self._size):
            square = self._members[i]
            if position.box_at[square]:
                self._part.add(square)
            elif self.direction.is_target[square] and not self._hole:
                self._hole = square
        if self._part.count > _MOST_CORRAL_BOXES:
            return _UNKNOWN
        self._search += 1
        self._count = 0
        verdict = self._visit(-1, 0)
        if self._count:
            verdict = self._explore()
            for node in range(self._count if verdict == _DEAD else 1):
                self._verdicts.put(self._keys[node], verdict)
                if self.shared is not None:
                    self.shared.write(self._keys[node], verdict)
        return verdict

    def _explore(self) -> int:
        """Takes the node with the fewest boxes first, as the likeliest way out."""
        while True:
            best = 0
            for node in range(self._count):
                best = node if self._rank[node] > self._rank[best] else best
            if not self._rank[best]:
                return _DEAD
            self._rank[best] = 0
            verdict = self._expand(best)
            if verdict == _ALIVE:
                while best > 0:
                    self._verdicts.put(self._keys[best], _ALIVE)
                    best = self._rows[best * _ROW]
            if verdict != _DEAD:
                return verdict

    def _expand(self, node: int) -> int:
        self._load(node, self._parent)
        self._parent.flood()
        self._finder.hole = self._hole
        for i in range(self._finder.find_useful(self._parent)):
            push = self._finder.pushes[i]
            self._load(node, self._part)
            end = self.direction.end[push]
            self._part.move(box_of_push(push), end)
            self._part.player = self.floor.step[4 * end + side_of_push(push)]
            verdict = self._visit(node, end)
            if verdict != _DEAD:
                return verdict
        return _DEAD

    def _visit(self, parent: int, moved: int) -> int:
        """Judges `_part`, after a move to `moved`. If it is queued, it counts as dead so far."""
        self._part.flood()
        self._drop_loose_boxes()
        self.floor.budget.spend(self._part.reach + 10 * self._part.count + 30)
        if self._part.seen[self._hole] >= self._part.stamp:
            self._hole = 0
        if not self._hole and self.direction.is_solved(self._part):
            return _ALIVE
        key = self._part.key() ^ self.floor.keys[self.floor.size + self._hole]
        verdict = self._verdicts.get(key)
        if not verdict and self.shared is not None:
            verdict = self.shared.read(key)
        if 0 < verdict < _UNKNOWN or (verdict == _UNKNOWN and parent < 0):
            return verdict
        if verdict == self._search:
            return _DEAD
        # No more boxes are frozen than before, if the one that moved is gone or can move on.
        is_stuck = self._part.box_at[moved] != 0 and not self._finder.can_move(self._part, moved)
        if (is_stuck or not moved) and self._frozen.is_dead(self._part):
            return _DEAD
        if self._count == _MOST_NODES:
            return _UNKNOWN
        self._verdicts.put(key, self._search)
        row = self._count * _ROW
        self._rows[row], self._rows[row + 1] = parent, self._part.player
        self._rows[row + 2], self._rows[row + 3] = self._hole, self._part.count
        for i in range(self._part.count):
            self._rows[row + 4 + i] = self._part.boxes[i]
        self._keys[self._count] = key
        self._rank[self._count] = _pack_rank(self._part.count, self._part.reach)
        self._count += 1
        return _DEAD

    def _load(self, node: int, position: Position) -> None:
        row = node * _ROW
        position.clear()
        position.player, self._hole = self._rows[row + 1], self._rows[row + 2]
        for i in range(self._rows[row + 3]):
            position.add(self._rows[row + 4 + i])

    def _drop_loose_boxes(self) -> None:
        """Removes the loose boxes, which can be moved and fence nothing in."""
        stamp, before = self._part.stamp, 0
        while before != self._part.count:
            before = self._part.count
            for i in range(before - 1, -1, -1):
                box = self._part.boxes[i]
                fences = ways = 0
                for way in range(4 * box, 4 * box + 4):
                    near = self._part.seen[self.floor.step[way]]
                    if near < stamp:
                        fences += 1
                    elif near == stamp and self._part.seen[self.direction.needed[way]] == stamp:
                        ways += 1
                if ways and not fences:
                    self._part.remove(box)
                    self._part.spread(box)
