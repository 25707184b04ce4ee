"""Move generation: where a box can be pushed or pulled to, and which pushes are worth making."""

from array import array
from itertools import combinations

import cython

from gridcade.sokoban._solver.board.position import Floor, Position

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import box_of_push, pack_move, side_of_push


def _bit(number: int, is_set: bool) -> int:
    return 1 << number if is_set else 0


def _pack_alike(a: int, b: int, c: int, d: int) -> int:
    """Given the barriers at a square's four corners, a bit for each pair that is the same."""
    alike = 0
    if a:
        alike |= _bit(0, a == b) | _bit(1, a == c) | _bit(2, a == d)
    if b:
        alike |= _bit(3, b == c) | _bit(4, b == d)
    if c:
        alike |= _bit(5, c == d)
    return alike


def _pack_together(alike: int) -> int:
    """Packs which sides of a box are connected: four bits a side, then the count of groups."""
    pairs = enumerate(combinations(range(4), 2))
    rings = [pair for number, pair in pairs if alike & _bit(number, True)]
    masks = [
        sum([1 << b for b in range(4) if all((p < a <= q) == (p < b <= q) for p, q in rings)])
        for a in range(4)
    ]
    return sum([mask << 4 * side for side, mask in enumerate(masks)]) | len(set(masks)) << 16


def _sides_joined_to(together: int, side: int) -> int:
    return together >> 4 * side & 15


def _groups_of(together: int) -> int:
    return together >> 16


_TOGETHER = array("i", map(_pack_together, range(64)))


# A member's fields are its parent in the walk, the place after its last descendant, the earliest
# place that those touch, the greatest of them, its first hanging branch, and its parent's next.
_PARENT, _END, _LOW, _NAME, _BRANCH, _NEXT, _FIELDS = 0, 1, 2, 3, 4, 5, 6


class Barriers:
    """Tells which sides of a box the player can walk between, without searching for the way.

    Walls and boxes that touch, if only at a corner, form a barrier. A box separates two of its
    sides exactly when one barrier touches it on both ways round, for then the two close a ring.
    `group` is 0 on free squares, and at least `floor.size` in a barrier that has a wall.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        budget, members = floor.budget, floor.size + floor.islands
        self.group = budget.ints(members)
        self.group[0] = floor.size
        # What each box or island touches, as linked lists. A link is a member and the next link.
        self._first_link, self._links = budget.ints(members), budget.ints(32 * floor.box_count + 2)
        # The members in the order of a depth-first walk, and a row of fields for each of them.
        self._order = budget.ints(floor.box_count + floor.islands + 1)
        self._fields = budget.ints(_FIELDS * (floor.box_count + floor.islands + 1))
        self._place = budget.ints(members)
        self._count = self._lifted = self._lifted_group = 0
        # How many of the ways round islands of wall the boxes have closed.
        self.closed_loops = 0
        self.pieces = self.joins = 0
        for island in range(floor.size, members):
            self.group[island] = island

    def survey(self, position: Position) -> None:
        size = self.floor.size
        for place in range(1, self._count + 1):
            self.group[self._order[place]] = 0
        self._link_up(position)
        self._count = self._lifted = 0
        self.closed_loops = self.floor.islands
        # The islands go first, so that a barrier with a wall is named after one.
        for island in range(size, size + self.floor.islands):
            if not self.group[island]:
                self.closed_loops -= 1
                self._walk_from(island)
        for i in range(position.count):
            if not self.group[position.boxes[i]]:
                self._walk_from(position.boxes[i])

    def lift(self, box: int) -> None:
        """Take one box off the board, and put back the one lifted before."""
        if self._lifted:
            self._rename_branches(self._lifted, self._lifted_group)
            self.group[self._lifted] = self._lifted_group
        self._lifted, self._lifted_group = box, self.group[box]
        self._rename_branches(box, 0)
        self.group[box] = 0

    def sides(self, square: int, side: int) -> int:
        """For a box put on `square`, a bit for each side that is joined to `side`.

        Sets `pieces` to the regions round that box, and `joins` to the loops that it closes.
        """
        a, b = self._corner(square, 0), self._corner(square, 1)
        c, d = self._corner(square, 2), self._corner(square, 3)
        together = _TOGETHER[_pack_alike(a, b, c, d)]
        pieces = _groups_of(together)
        for each in range(4):
            pieces -= 1 if self.group[self.floor.ring[8 * square + 2 * each]] else 0
        size = self.floor.size
        walls = 1 if a >= size else 0
        walls += 1 if b != a and b >= size else 0
        walls += 1 if c != a and c != b and c >= size else 0
        walls += 1 if d != a and d != b and d != c and d >= size else 0
        self.pieces, self.joins = pieces, max(walls - 1, 0)
        return _sides_joined_to(together, side)

    def _corner(self, square: int, corner: int) -> int:
        """The barrier that touches `square` between the side `corner` and the next."""
        first = self.group[self.floor.ring[8 * square + 2 * corner]]
        between = self.group[self.floor.ring[8 * square + 2 * corner + 1]]
        # All three touch each other, so those that are not 0 are equal.
        return first | between | self.group[self.floor.ring[8 * square + (2 * corner + 2) % 8]]

    def _link_up(self, position: Position) -> None:
        size, free = self.floor.size, 2
        for island in range(size, size + self.floor.islands):
            self.group[island] = self._first_link[island] = 0
        for i in range(position.count):
            box, last = position.boxes[i], 0
            self._first_link[box] = 0
            for k in range(8 * box, 8 * box + 8):
                other = self.floor.ring[k]
                if other >= size and other != last:
                    free, last = self._link(other, box, self._link(box, other, free)), other
                elif other < size and position.box_at[other] != 0:
                    free = self._link(box, other, free)

    def _link(self, member: int, other: int, free: int) -> int:
        self._links[free], self._links[free + 1] = other, self._first_link[member]
        self._first_link[member] = free
        return free + 2

    def _walk_from(self, root: int) -> None:
        """Names a barrier, and finds the branches that hang on one member alone (after Tarjan)."""
        here = self._visit(root, root, 0)
        while here:
            member, row = self._order[here], _FIELDS * here
            link = self._first_link[member]
            if link:
                other, self._first_link[member] = self._links[link], self._links[link + 1]
                if self.group[other]:
                    self._fields[row + _LOW] = min(self._fields[row + _LOW], self._place[other])
                else:
                    here = self._visit(other, root, here)
                continue
            parent = self._fields[row + _PARENT]
            above, self._fields[row + _END] = _FIELDS * parent, self._count + 1
            if self._fields[row + _LOW] >= parent:
                self._fields[row + _NEXT] = self._fields[above + _BRANCH]
                self._fields[above + _BRANCH] = here
            self._fields[above + _LOW] = min(self._fields[above + _LOW], self._fields[row + _LOW])
            self._fields[above + _NAME] = max(
                self._fields[above + _NAME], self._fields[row + _NAME]
            )
            here = parent

    def _visit(self, member: int, root: int, parent: int) -> int:
        self._count += 1
        place, row = self._count, _FIELDS * self._count
        self._order[place], self._place[member], self.group[member] = member, place, root
        self._fields[row + _PARENT], self._fields[row + _LOW] = parent, place
        self._fields[row + _NAME], self._fields[row + _BRANCH] = member, 0
        return place

    def _rename_branches(self, box: int, name: int) -> None:
        """Gives the branches that hang on a box this name, or with 0 each a name of its own."""
        branch = self._fields[_FIELDS * self._place[box] + _BRANCH]
        while branch:
            row = _FIELDS * branch
            for place in range(branch, self._fields[row + _END]):
                self.group[self._order[place]] = name or self._fields[row + _NAME]
            branch = self._fields[row + _NEXT]


_ALL_SIDES = 0b1111


def _with_side(sides: int, side: int) -> int:
    """Adds a side to a bit set of sides."""
    return sides | 1 << side


def _has_side(sides: int, side: int) -> bool:
    return sides >> side & 1 != 0


class Routes:
    """Finds every square that one box can be moved to while the others stay, by the fewest pushes.

    It is a breadth-first search over the box's square and the side that the player is on. Route `i`
    ends on `square[i]`, with the player on `side[i]` of the box. The first routes are the starts,
    with no pushes.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor, pulls: bool) -> None:
        self.floor, self.pulls = floor, pulls
        self.barriers = Barriers(floor)
        self.count = 0
        budget, most = floor.budget, 4 * floor.size
        self.allowed = budget.ints(floor.size)
        for square in range(1, floor.size):
            self.allowed[square] = 1
        self.square, self.side = budget.ints(most), budget.ints(most)
        self.pushes, self.previous = budget.ints(most), budget.ints(most)
        self.pieces, self.joins = budget.ints(most), budget.ints(most)
        self.sides, self._done = budget.ints(most), budget.ints(floor.size)

    def from_position(self, position: Position, box: int) -> None:
        """Finds a box's routes. The position must be flooded, and surveyed by `barriers`."""
        sides = 0
        for side in range(4):
            if position.seen[self.floor.step[4 * box + side]] == position.stamp:
                sides = _with_side(sides, side)
        self.barriers.lift(box)
        self.clear()
        self.start(box, sides)
        self.spread()

    def clear(self) -> None:
        for i in range(self.count):
            self._done[self.square[i]] = 0
        self.count = 0

    def start_on_any_side(self, square: int) -> None:
        self.start(square, _ALL_SIDES)

    def start(self, square: int, sides: int) -> None:
        """Starts from a box on `square`, with the player on any side in the bit set `sides`."""
        i = self.count
        self.count += 1
        self.barriers.sides(square, 0)
        self.square[i], self.pushes[i] = square, 0
        self.pieces[i], self.joins[i] = self.barriers.pieces, self.barriers.joins
        self.sides[i] = self._done[square] = sides

    def spread(self) -> None:
        i = 0
        while i < self.count:
            here = self.square[i]
            for side in range(4):
                stand = self.floor.step[4 * here + side]
                if not _has_side(self.sides[i], side) or self.barriers.group[stand]:
                    continue
                end = stand if self.pulls else self.floor.across[4 * here + side]
                needed = self.floor.step[4 * end + side] if self.pulls else end
                if _has_side(self._done[end], side) or self.barriers.group[needed]:
                    continue
                if not self.allowed[end]:
                    continue
                new = self.count
                self.count += 1
                self.sides[new] = self.barriers.sides(end, side)
                self._done[end] |= self.sides[new]
                self.square[new], self.side[new] = end, side
                self.pushes[new], self.previous[new] = self.pushes[i] + 1, i
                self.pieces[new], self.joins[new] = self.barriers.pieces, self.barriers.joins
            i += 1
        self.floor.budget.spend(5 * self.count + 30)


class SearchDirection:
    """A level seen from one end: pushing from the start, or pulling from the solved position.

    Boxes go from `origins` to `targets`, so a search need not know which of the two it does. With
    the player on one side of a box, `end[4 * box + side]` is where the box goes, and `needed` is
    the square that must be free. Both are 0 if that is a wall or a dead square.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor, pulls: bool, hub: list[int] | None = None) -> None:
        """A `hub` gives the squares of a halfway position to use as the targets."""
        self.floor, self.pulls = floor, pulls
        self.origins = floor.goals if pulls else floor.boxes
        self.targets = floor.boxes if pulls else floor.goals
        if hub:
            self.targets = array("i", hub)
        self.back = Routes(floor, not pulls)
        self.far = 1 << 28
        budget = floor.budget
        self.is_target, self.nearest = budget.ints(floor.size), budget.ints(floor.size)
        # Pushes for a lone box, as `distance[square * box_count + target]`, or else `far`.
        self.distance = budget.ints(floor.size * floor.box_count)
        self.end, self.needed = budget.ints(4 * floor.size), budget.ints(4 * floor.size)
        with cython.nogil:
            self._measure()
        for square in range(1, floor.size):
            for side in range(4):
                stand = floor.step[4 * square + side]
                end = stand if pulls else floor.across[4 * square + side]
                needed = floor.step[4 * end + side] if pulls else end
                if stand and needed and self.nearest[end] < self.far:
                    self.end[4 * square + side], self.needed[4 * square + side] = end, needed

    def move_of(self, node: int, push: int) -> int:
        """The move that makes one push from a node."""
        return pack_move(node, box_of_push(push), self.end[push], side_of_push(push))

    def count_off_target(self, position: Position) -> int:
        count = position.count
        for i in range(position.count):
            count -= self.is_target[position.boxes[i]]
        return count

    def is_solved(self, position: Position) -> bool:
        return not self.count_off_target(position) and self.lets_player_end(position)

    def lets_player_end(self, position: Position) -> bool:
        """Whether the player could end here. Pulling has to end where the level starts."""
        return not self.pulls or position.seen[self.floor.player] == position.stamp

    def _measure(self) -> None:
        count = self.floor.box_count
        for square in range(self.floor.size):
            self.nearest[square] = self.far
            for target in range(count):
                self.distance[square * count + target] = self.far
            self.floor.budget.spend(count // 4)
        for target in range(count):
            self.is_target[self.targets[target]] = 1
            self.back.clear()
            self.back.start_on_any_side(self.targets[target])
            self.back.spread()
            for i in range(self.back.count - 1, -1, -1):
                square, pushes = self.back.square[i], self.back.pushes[i]
                self.distance[square * count + target] = pushes
                self.nearest[square] = min(self.nearest[square], pushes)


class PushFinder:
    """Lists in `pushes` what the player can push or pull in a flooded position.

    It can use PI-corral pruning: where a fence must be pushed in, only those pushes are tried.
    A corral is floor that the player cannot reach, with the boxes round it. Suppose that it is not
    solved, that its boxes can only go inwards, and that the player can make every such push now.
    Then no push elsewhere can help, and making one of these first costs none.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection) -> None:
        self.direction = direction
        self.floor = floor = direction.floor
        self._count = self._size = self._stamp = 0
        # With some boxes left out, this is the one target that is known to be empty.
        self.hole = 0
        self.pushes = floor.budget.ints(4 * floor.box_count)
        self._members, self._in = floor.budget.ints(floor.size), floor.budget.longs(floor.size)

    def find_all(self, position: Position) -> int:
        """Lists every push that does not end on a dead square, and returns how many there are."""
        self._count = 0
        for i in range(position.count):
            self._add_pushes_of(position, position.boxes[i])
        return self._count

    def find_useful(self, position: Position) -> int:
        """Like `find_all`, but keeps to the PI-corral with the fewest pushes, if there is one."""
        if self.direction.pulls or position.reach + position.count == self.floor.size - 1:
            return self.find_all(position)
        fewest, before = 4 * position.count, self._stamp
        for square in range(1, self.floor.size):
            if position.seen[square] >= position.stamp or self._in[square] > before:
                continue
            pushes = self._pushes_into(position, square)
            if 0 <= pushes < fewest:
                fewest, self._count = pushes, 0
                for i in range(self._size):
                    if position.box_at[self._members[i]]:
                        self._add_pushes_of(position, self._members[i])
        return self._count if fewest < 4 * position.count else self.find_all(position)

    def can_move(self, position: Position, box: int) -> bool:
        for push in range(4 * box, 4 * box + 4):  # noqa: SIM110 (Cython cannot compile `any` here)
            if self._is_open(position, push):
                return True
        return False

    def _add_pushes_of(self, position: Position, box: int) -> None:
        for push in range(4 * box, 4 * box + 4):
            if self._is_open(position, push):
                self.pushes[self._count] = push
                self._count += 1

    def _is_open(self, position: Position, push: int) -> bool:
        is_reached = position.seen[self.floor.step[push]] == position.stamp
        return is_reached and position.seen[self.direction.needed[push]] <= position.stamp

    def _pushes_into(self, position: Position, square: int) -> int:
        """Grows a PI-corral from a square, and counts the pushes into it. -1 if none forms."""
        self._stamp += 1
        self._in[0], self._size = self._stamp, 0
        self._take(square)
        done = pushes = unsolved = leaks = 0
        while done < self._size:
            here = self._members[done]
            done += 1
            is_box = position.box_at[here] != 0
            if is_box:
                unsolved += 0 if self.direction.is_target[here] else 1
            elif position.count == self.floor.box_count or here == self.hole:
                unsolved += 1 if self.direction.is_target[here] else 0
            for way in range(4 * here, 4 * here + 4):
                stand, end = self.floor.step[way], self.direction.end[way]
                if not is_box or (end and position.seen[stand] != position.stamp):
                    self._take(stand)
                elif end and position.seen[end] == position.stamp:
                    leaks += 1
                elif end:
                    self._take(end)
                    pushes += 0 if position.box_at[end] else 1
        return pushes if unsolved and not leaks else -1

    def _take(self, square: int) -> None:
        if self._in[square] != self._stamp:
            self._in[square], self._members[self._size] = self._stamp, square
            self._size += 1
