"""The minimum matching of boxes to targets, which is a lower bound on the pushes left.

Its prices also say which pushes keep to that bound, and which cost a penalty on top of it.
"""

import cython

from gridcade.sokoban._solver.board.move_generation import Barriers, SearchDirection
from gridcade.sokoban._solver.board.position import Position
from gridcade.sokoban._solver.containers import HashTable

# The table of sides grows as the square of the floor.
MOST_SQUARES = 1000


class SideDistances:
    """The pushes that a lone box needs to each target, by which side of it the player is on.

    A box in a doorway may have to be pushed away from its target before the player gets round.

    A place is `4 * box + side`, for the first side that the player could walk to with no other box
    about. Only moving that box can change its place.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection) -> None:
        self.direction = direction
        self.floor = floor = direction.floor
        self._places = floor.budget.shorts(floor.size * floor.size)
        # As `distance[place * box_count + target]`, or else `direction.far`.
        self.distance = floor.budget.ints(4 * floor.size * floor.box_count)
        self._queue = floor.budget.ints(4 * floor.size)
        self._find_places(Position(floor))
        for target in range(floor.box_count):
            self._measure(target)

    def place(self, box: int, player: int) -> int:
        return self._places[box * self.floor.size + player]

    def place_on(self, box: int, side: int) -> int:
        return self.place(box, self.floor.step[4 * box + side])

    def _find_places(self, position: Position) -> None:
        for box in range(1, self.floor.size):
            position.clear()
            position.add(box)
            for way in range(4 * box, 4 * box + 4):
                position.player = self.floor.step[way]
                if position.player and not self.place(box, position.player):
                    position.flood()
                    for i in range(position.reach):
                        self._places[box * self.floor.size + position.queue[i]] = way
            self.floor.budget.spend(self.floor.size)

    def _measure(self, target: int) -> None:
        """Measures the distances to one target, by breadth-first search backwards from it."""
        count, square = self.floor.box_count, self.direction.targets[target]
        for place in range(4 * self.floor.size):
            self.distance[place * count + target] = self.direction.far
        head = tail = 0
        for place in range(4 * square, 4 * square + 4):
            if not self.direction.pulls or place == self.place(square, self.floor.player):
                self.distance[place * count + target], self._queue[tail] = 0, place
                tail += 1
        while head < tail:
            place = self._queue[head]
            head += 1
            end, pushes = place // 4, self.distance[place * count + target] + 1
            for side in range(4):
                way = 4 * end + side
                box = self.floor.across[way] if self.direction.pulls else self.floor.step[way]
                if self.direction.end[4 * box + side] == end and self.place_on(end, side) == place:
                    before = self.place_on(box, side)
                    if self.distance[before * count + target] > pushes:
                        self.distance[before * count + target], self._queue[tail] = pushes, before
                        tail += 1
        self.floor.budget.spend(self.floor.size + 4 * tail)


class Matching:
    """Gives each box a target of its own at the least total distance, by the Hungarian method.

    Only the boxes that differ from the last position are assigned anew.
    """

    @cython.annotation_typing(True)
    def __init__(self, direction: SearchDirection, sides: SideDistances | None = None) -> None:
        """With `sides`, the distances allow for which side of a box the player is on."""
        self.direction, self._sides = direction, sides
        self._count = count = direction.floor.box_count
        budget = direction.floor.budget
        self.cost = 0
        self._distance = direction.distance if sides is None else sides.distance
        # Each row has a box, and a target that is -1 until it is assigned.
        self._box, self._target = budget.ints(count), budget.ints(count)
        self._row_at, self._row_of = budget.ints(direction.floor.size), budget.ints(count)
        self._row_price, self.price = budget.longs(count), budget.longs(count)
        self._slack, self._before = budget.longs(count), budget.ints(count)
        # Where each row's distances are: at its box's square, or with `SideDistances` at its place.
        self._order, self._place = budget.ints(count), budget.ints(count)
        # For each place, the target that was cheapest from there, and what it cost.
        places = len(self._distance) // count
        self._cheapest, self._least = budget.ints(places), budget.longs(places)
        for i in range(count):
            self._target[i], self._row_of[i] = i, i

    def update(self, position: Position) -> None:
        """Matches this position and sets `cost`, to `direction.far` or more if none exists."""
        new = 0
        for row in range(self._count):
            if not position.box_at[self._box[row]]:
                while self._box[self._row_at[position.boxes[new]]] == position.boxes[new]:
                    new += 1
                self._box[row] = position.boxes[new]
                self._row_at[self._box[row]] = row
            place = self._box[row]
            if self._sides is not None:
                place = self._sides.place(place, position.player)
            if place != self._place[row]:
                self._place[row] = place
                self._row_of[self._target[row]] = -1
                self._target[row] = -1
        for row in range(self._count):
            if self._target[row] < 0:
                self._assign(row)
        self.cost = 0
        for row in range(self._count):
            self.cost += self._distance[self._place[row] * self._count + self._target[row]]

    def after(self, start: int, end: int) -> int:
        """A bound on the cost once one box has moved, from the prices alone.

        With `SideDistances`, `end` is a place.
        """
        first, best = end * self._count, self._cheapest[end]
        least = self._distance[first + best] - self.price[best]
        # Prices start at 0 and only fall, so a target stays cheapest until its own price changes.
        if least != self._least[end]:
            for target in range(self._count):
                if self._distance[first + target] - self.price[target] < least:
                    best, least = target, self._distance[first + target] - self.price[target]
            self._cheapest[end], self._least[end] = best, least
        return max(self.cost - self._row_price[self._row_at[start]] + least, 0)

    def _assign(self, row: int) -> None:
        """Dijkstra's search for the cheapest chain of swaps that ends on a free target."""
        count, first = self._count, self._place[row] * self._count
        for target in range(count):
            self._order[target], self._before[target] = target, row
            self._slack[target] = self._distance[first + target] - self.price[target]
        done = 0
        while True:
            best = done
            for i in range(done + 1, count):
                a, b = self._order[i], self._order[best]
                # A tie goes to a target that is free, which ends the search.
                if self._slack[a] < self._slack[b] or (
                    self._slack[a] == self._slack[b] and self._row_of[a] < 0
                ):
                    best = i
            target = self._order[best]
            self._order[best], self._order[done] = self._order[done], target
            done += 1
            owner = self._row_of[target]
            if owner < 0:
                break
            first, base = self._place[owner] * count, self._slack[target] - self._row_price[owner]
            for i in range(done, count):
                other = self._order[i]
                slack = base + self._distance[first + other] - self.price[other]
                if slack < self._slack[other]:
                    self._slack[other], self._before[other] = slack, owner
        self._row_price[row] = total = self._slack[target]
        for i in range(done - 1):
            other = self._order[i]
            self.price[other] -= total - self._slack[other]
            self._row_price[self._row_of[other]] += total - self._slack[other]
        while target >= 0:
            owner = self._row_of[target] = self._before[target]
            target, self._target[owner] = self._target[owner], target
        self.direction.floor.budget.spend(done * count // 2 + 5)


class ReducedCosts:
    """The reduced cost of each push: the penalty that it adds to the matching's lower bound.

    The prices of the start's matching give each place a height, which is its least distance less
    price. A push that takes a box one lower has no penalty. A solution costs at least `base` plus
    the penalties of its pushes, so those that separate groups of boxes cannot avoid add up.
    """

    @cython.annotation_typing(True)
    def __init__(self, sides: SideDistances) -> None:
        self.sides, self.direction, self.floor = sides, sides.direction, sides.floor
        self._height = self.floor.budget.longs(4 * self.floor.size)
        # For each push, or `direction.far` if it is no use.
        self.of_push = self.floor.budget.ints(4 * self.floor.size)
        self._prices = 0
        self._measure_heights(self._first_matching())
        for box in range(1, self.floor.size):
            for side in range(4):
                self.of_push[4 * box + side] = self._of(box, side)

    def base(self, position: Position) -> int:
        total = self._prices
        for i in range(position.count):
            total += self._height[self.sides.place(position.boxes[i], position.player)]
        return total

    def _first_matching(self) -> Matching:
        """Matches the start. Prices begin as chessboard colours, which makes every penalty even."""
        matching, position = Matching(self.direction, self.sides), Position(self.floor)
        position.player = self.floor.player
        position.flood()
        position.measure_walks()
        for target in range(self.floor.box_count):
            matching.price[target] = position.walk[self.direction.targets[target]] % 2
        position.set_up(self.direction.origins, self.floor.player)
        matching.update(position)
        return matching

    def _measure_heights(self, matching: Matching) -> None:
        count = self.floor.box_count
        for target in range(count):
            self._prices += matching.price[target]
        for place in range(4 * self.floor.size):
            self._height[place] = self.direction.far
            for target in range(count):
                pushes = self.sides.distance[place * count + target]
                if pushes < self.direction.far:
                    self._height[place] = min(self._height[place], pushes - matching.price[target])
        self.floor.budget.spend(self.floor.size * count)

    def _of(self, box: int, side: int) -> int:
        end = self.direction.end[4 * box + side]
        after = self._height[self.sides.place_on(end, side)]
        if not end or after == self.direction.far:
            return self.direction.far
        return min(1 + after - self._height[self.sides.place_on(box, side)], self.direction.far)


def _has_side(sides: int, side: int) -> bool:
    return sides >> side & 1 != 0


class FreeTrips:
    """Finds where one box can be pushed with no penalty, while the others stay.

    Each of `count` stops has a `square`, the player's `side` of it, and the `pushes` to it.
    """

    @cython.annotation_typing(True)
    def __init__(self, costs: ReducedCosts) -> None:
        self.costs, self.direction, self.floor = costs, costs.direction, costs.floor
        budget, ways = self.floor.budget, 4 * self.floor.size
        self.barriers = Barriers(self.floor)
        self.count = self.stop = self._top = 0
        self._stamp = 0
        self.square, self.side = budget.ints(ways), budget.ints(ways)
        self.pushes, self._stack = budget.ints(ways), budget.ints(ways)
        self._tried, self._bumped = budget.longs(ways), budget.longs(self.floor.size)

    def clear(self) -> None:
        self.count = self._top = 0
        self._stamp += 1

    def start(self, position: Position, box: int) -> bool:
        """Makes the first pushes of a box in a flooded position. False if there is none."""
        self.clear()
        for side in range(4):
            if position.seen[self.floor.step[4 * box + side]] == position.stamp:
                self.push(position, box, side, 1)
        return self.count > 0

    def push(self, position: Position, box: int, side: int, pushes: int) -> None:
        way = 4 * box + side
        if self.costs.of_push[way] or self._tried[way] == self._stamp:
            return
        self._tried[way] = self._stamp
        end = self.direction.end[way]
        if position.box_at[end]:
            self._bumped[end] = self._stamp
            return
        self.square[self.count], self.side[self.count] = end, side
        self.pushes[self.count], self._stack[self._top] = pushes, self.count
        self.count += 1
        self._top += 1

    def reach_target(self, position: Position) -> bool:
        """Goes on to the next stop that is a target, and leaves it in `stop`.

        `barriers` must have surveyed the position, and lifted the box.
        """
        while self._top:
            self._top -= 1
            self.stop = stop = self._stack[self._top]
            box = self.square[stop]
            sides = self.barriers.sides(box, self.side[stop])
            for side in range(4):
                stand = self.floor.step[4 * box + side]
                if _has_side(sides, side) and not self.barriers.group[stand]:
                    self.push(position, box, side, self.pushes[stop] + 1)
            if self.direction.is_target[box]:
                return True
        return False

    def has_bumped(self, box: int) -> bool:
        """Whether a trip would have gone on to this square, but for the box on it."""
        return self._bumped[box] == self._stamp


# Visits before a set of full targets, or a count of them, starts to lose its promise.
_SET_VISITS, _COUNT_VISITS = 4, 16


def _doublings(number: int) -> int:
    count = 0
    while number >> count:
        count += 1
    return count


class PackingRank:
    """Ranks a position by how promising the order is in which its targets are being filled.

    It is only a guess, which chooses among positions with the same bound.
    """

    @cython.annotation_typing(True)
    def __init__(self, costs: ReducedCosts) -> None:
        self.direction, self.floor = costs.direction, costs.floor
        self._trips, self._filled = FreeTrips(costs), Position(self.floor)
        # For each set of full targets, 1 + the empty ones that they are in the way of.
        self._blocked = HashTable(self.floor.budget)
        self._set_visits = HashTable(self.floor.budget)
        self._count_visits = self.floor.budget.ints(self.floor.box_count + 1)
        self._key = self._packed = 0

    def rank(self, position: Position) -> int:
        """The position's rank, which is least with the most targets full and the fewest blocked.

        It rises with visits, since a packing that looks right and leads nowhere is likely wrong.
        """
        self._key, self._packed = self.floor.keys[0], 0
        for i in range(position.count):
            if self.direction.is_target[position.boxes[i]]:
                self._key ^= self.floor.keys[position.boxes[i]]
                self._packed += 1
        if not self._blocked.get(self._key):
            self._unpack(position)
            self._blocked.put(self._key, 1 + self._filled.count - self._packed)
        rank = self.floor.box_count - self._packed + 2 * (self._blocked.get(self._key) - 1)
        rank += _doublings(self._set_visits.get(self._key) // _SET_VISITS)
        return rank + 2 * _doublings(self._count_visits[self._packed] // _COUNT_VISITS)

    def visit(self) -> None:
        """Counts a visit to the position that was last ranked."""
        self._count_visits[self._packed] += 1
        self._set_visits.put(self._key, self._set_visits.get(self._key) + 1)

    def _unpack(self, position: Position) -> None:
        """Fills every target, and removes each new box that could come in last with no penalty."""
        self._filled.set_up(self.direction.targets, 0)
        before = 0
        while self._packed < self._filled.count != before:
            before = self._filled.count
            self._trips.barriers.survey(self._filled)
            self._trips.clear()
            for i in range(self.floor.box_count):
                box = self.direction.origins[i]
                for side in range(4):
                    stand = self.floor.step[4 * box + side]
                    if not self._filled.box_at[box] and not self._filled.box_at[stand]:
                        self._trips.push(self._filled, box, side, 1)
            while self._trips.reach_target(self._filled):
                pass
            for i in range(before - 1, -1, -1):
                box = self._filled.boxes[i]
                if self._trips.has_bumped(box) and not position.box_at[box]:
                    self._filled.remove(box)
            self.floor.budget.spend(5 * self._trips.count + 10 * self.floor.box_count)
