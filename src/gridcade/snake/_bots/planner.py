"""The autopilot's route planner: a beam search for a safe and quick way to the food.

It is plain Python that Cython compiles, with no checks on its indexes. So all that Python can call,
which is the constructors and `Planner.route`, checks what it is given.
docs/autopilot.md explains lanes and posts.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import accumulate

_NEVER = 1 << 28
_KEPT = 8
# Guesses at the moves to the food: from the head, and from a touch on the way.
_USUAL_TRIP, _TRIP_AFTER_TOUCH = 20, 10
_MOST_ENDS, _SLACK = 64, 2
_WIDTH = 10
# On a field of up to this many cells there is time for three times as many searches.
_SMALL = 200
# How many steps now it is worth to save one on the way to the next food.
_NEXT_TRIP_WEIGHT = 1.25


def _checked(numbers: Sequence[int], least: int, size: int, counts: range) -> array[int]:
    """A copy of the numbers, if there are as many as `counts` allows, and all are in range."""
    copy = array("i", numbers)
    if len(copy) not in counts or min(copy) < least or max(copy) >= size:
        raise ValueError("the planner was given cells that do not fit its field")
    return copy


def _cell_of(step: int) -> int:
    """The cell that a step starts from.

    A step is `2 * cell + way`, where way 0 goes on round the block and way 1 out of it.
    """
    return step >> 1


def _way_of(step: int) -> int:
    return step & 1


def _other_way(step: int) -> int:
    """The other step from the same cell."""
    return step ^ 1


class Gates:
    """When each cell, and each step along the lanes, is free of the body as it lies now.

    Moves count from 1. The head may enter a cell from move `opens[cell]` on.

    A step may touch a post that the body holds, but then the snake must not eat before move
    `clears[step]`, when that part of the body has gone. Until move `forced[step]` it is the only
    way on from its cell in any tour, and so makes no loop whatever it touches.
    """

    def __init__(self, lanes: Sequence[Sequence[int]]) -> None:
        to, post, partner, centre, corner = lanes
        self.size = size = len(partner)
        each_cell, each_step = range(size, size + 1), range(2 * size, 2 * size + 1)
        self.to = _checked(to, -1, size, each_step)
        self.post = _checked(post, 0, size, each_step)
        self.partner = _checked(partner, -1, size, each_cell)
        self.centre = _checked(centre, 0, size, each_cell)
        self.corner = _checked(corner, 0, size, each_cell)
        zero = array("i", [0])
        self.opens, self.clears, self.forced = zero * size, zero * (2 * size), zero * (2 * size)
        self._held, self._stack = zero * size, zero * size
        self.length = self.head = self._top = 0
        # The steps that leave each post are `_leaving[_first[post] : _first[post + 1]]`.
        steps: list[list[int]] = [[] for _ in range(size)]
        for step in range(2 * size):
            if self.partner[_cell_of(step)] >= 0:
                steps[self._behind(step)].append(step)
        self._first = array("i", accumulate(map(len, steps), initial=0))
        self._leaving = array("i", [each for some in steps for each in some] or [0])

    def lay(self, trail: array[int], first: int, length: int) -> None:
        """Works out the times for a body that is this slice of `trail`, from tail to head."""
        self.length, self.head = length, trail[first + length - 1]
        for cell in range(self.size):
            self.opens[cell] = self._held[cell] = 0
            self.forced[2 * cell] = self.forced[2 * cell + 1] = 0
        # From the head back, so that each thing is first marked by the part that stays longest.
        for i in range(length - 1, -1, -1):
            cell = trail[first + i]
            self.opens[cell] = i + 2
            if i < length - 1 and self.partner[cell] >= 0:
                self._force(
                    2 * cell + (0 if self.to[2 * cell] == trail[first + i + 1] else 1), i + 2
                )
            self._hold(self.centre[cell], i + 2)
            self._hold(self.corner[cell], i + 2)
            self._follow_up(i + 2)
        for step in range(2 * self.size):
            self.clears[step] = (
                self._held[self.post[step]] if self.partner[_cell_of(step)] >= 0 else 0
            )

    def _force(self, step: int, until: int) -> None:
        """Marks a step as forced until that time, and the same step from the cell's partner."""
        if not self.forced[step]:
            self.forced[step] = self.forced[2 * self.partner[_cell_of(step)] + _way_of(step)] = (
                until
            )

    def _hold(self, post: int, until: int) -> None:
        if not self._held[post]:
            self._held[post], self._stack[self._top] = until, post
            self._top += 1

    def _follow_up(self, until: int) -> None:
        """Propagates forced steps: one that would join two held posts forces the other."""
        while self._top:
            self._top -= 1
            post = self._stack[self._top]
            for i in range(self._first[post], self._first[post + 1]):
                step = self._leaving[i]
                if self.forced[step]:
                    self._hold(self.post[step], until)
                elif self._held[self.post[step]] != 0 and self.forced[_other_way(step)] == 0:
                    self._force(_other_way(step), until)
                    ahead, behind = self.post[_other_way(step)], self._behind(_other_way(step))
                    if self._held[ahead] != 0 or self._held[behind] != 0:
                        self._hold(ahead, until)
                        self._hold(behind, until)

    def _behind(self, step: int) -> int:
        return self.centre[_cell_of(step)] if _way_of(step) else self.corner[_cell_of(step)]


class Arrival:
    """The search's heuristic: how soon the head could eat, if it could wait for the tail.

    A short way may have a gate that opens late, and a long one none. So each cell keeps a few
    pairs: the steps to the food, and the soonest that way can end.
    """

    def __init__(self, lanes: Sequence[Sequence[int]]) -> None:
        self.gates = Gates(lanes)
        size, zero = self.gates.size, array("i", [0])
        # The two steps that lead into each cell, and the cells that they come from.
        self._sources, self._source_cells = array("i", [-1]) * (2 * size), zero * (2 * size)
        for cell in range(size):
            for step in range(2 * cell, 2 * cell + 2):
                if self.gates.to[step] >= 0:
                    first = 2 * self.gates.to[step]
                    source = first if self._sources[first] < 0 else first + 1
                    self._sources[source], self._source_cells[source] = step, cell
        self._count, self._offer = zero * size, zero * size
        self._steps, self._waits = zero * (_KEPT * size), zero * (_KEPT * size)
        self._layer, self._next = zero * size, zero * size
        self._times, self._first = zero * size, zero * (3 * size + 4)
        self._link, self._cell = zero * (2 * size + 2), zero * (2 * size + 2)

    def aim(self, foods: array[int], food_count: int, minds_posts: bool) -> None:
        """Fills the table of distances by a breadth-first search backwards from the food.

        A way that must not touch a post may instead fill the room that this would cut off. That is
        often quicker than waiting, and a search finds it if the posts are left out here.
        """
        for cell in range(self.gates.size):
            self._count[cell], self._offer[cell] = 0, _NEVER
        for i in range(food_count):
            self._next[i], self._offer[foods[i]] = foods[i], 0
        count, steps = food_count, 0
        while count:
            for i in range(count):
                cell = self._layer[i] = self._next[i]
                # With no room left the last pair gives way, so that the way with no wait is kept.
                pair = _KEPT * cell + min(self._count[cell], _KEPT - 1)
                self._count[cell], self._steps[pair] = min(self._count[cell] + 1, _KEPT), steps
                self._waits[pair], self._times[cell] = self._offer[cell], self._offer[cell]
            layer, count = count, 0
            for i in range(layer):
                cell = self._layer[i]
                wait = max(
                    self._times[cell],
                    self.gates.opens[cell] + steps if self.gates.opens[cell] else 0,
                )
                for source in range(2 * cell, 2 * cell + 2):
                    step = self._sources[source]
                    if step < 0:
                        continue
                    before = self._source_cells[source]
                    offer = max(wait, self._clears(step, _USUAL_TRIP) if minds_posts else 0)
                    offer = offer if offer > steps + 1 else 0
                    if offer < self._offer[before]:
                        last = self._count[before]
                        kept = self._waits[_KEPT * before + last - 1] if last else _NEVER
                        if self._offer[before] == kept:
                            self._next[count] = before
                            count += 1
                        self._offer[before] = offer
            steps += 1

    def estimate(self, cell: int, time: int, earliest: int, wait_cost: int) -> int:
        """The move, in eighths, at which a head that is on `cell` at `time` could eat.

        There may be no room to wait in, so a move of waiting counts as `wait_cost` eighths.
        """
        best = _NEVER
        for pair in range(_KEPT * cell, _KEPT * cell + self._count[cell]):
            direct = time + self._steps[pair]
            best = min(
                best, 8 * direct + wait_cost * max(0, max(earliest, self._waits[pair]) - direct)
            )
        return best

    def fewest_steps(self, cell: int) -> int:
        return self._steps[_KEPT * cell]

    def mean_trip(self) -> float:
        """The mean steps from the head to a free cell."""
        size, free = self.gates.size, self.gates.size - self.gates.length
        for cell in range(size):
            self._times[cell] = _NEVER
        last = len(self._first) - 1
        for time in range(last + 1):
            self._first[time] = 0
        # Dijkstra's search, with a linked list of cells for each time.
        self._first[0], self._link[1], self._cell[1] = 1, 0, self.gates.head
        self._times[self.gates.head] = total = time = 0
        used, left = 2, free
        while left > 0 and time < last:
            entry = self._first[time]
            while entry:
                cell, entry = self._cell[entry], self._link[entry]
                if self._times[cell] != time:
                    continue
                if self.gates.opens[cell] == 0:
                    total, left = total + time, left - 1
                for step in range(2 * cell, 2 * cell + 2):
                    after = self.gates.to[step]
                    if after < 0:
                        continue
                    # The meal comes some moves after the touch. Or a room is filled, at a toll.
                    clear = min(
                        self._clears(step, time + _TRIP_AFTER_TOUCH) - _TRIP_AFTER_TOUCH,
                        time + free * 3 // 10,
                    )
                    then = max(time + 1, self.gates.opens[after], clear)
                    if then < min(self._times[after], last):
                        self._times[after], self._cell[used] = then, after
                        self._link[used], self._first[then] = self._first[then], used
                        used += 1
            time += 1
        return 1.0 * total / max(free, 1)

    def _clears(self, step: int, meal: int) -> int:
        return 0 if self.gates.forced[step] > meal else self.gates.clears[step]


def _word_of(bit: int) -> int:
    """The word of a bit set that holds `bit`. Words have 30 bits, so that none is negative."""
    return bit // 30


def _mask_of(bit: int) -> int:
    return 1 << bit % 30


class Beam:
    """A beam search for ways to the food that leave the snake able to fill the board.

    All ways grow one step at a time, and the best few are kept, at most one on each cell.
    A way never touches a post twice. If it touches one of the body's, it must not eat before some
    move, its `earliest`. A strict search touches none of those, and then always finds a way.
    """

    def __init__(self, lanes: Sequence[Sequence[int]]) -> None:
        self.arrival = Arrival(lanes)
        self.gates = self.arrival.gates
        size, zero = self.gates.size, array("i", [0])
        width = _WIDTH
        self.width, self.wait_cost = width, 8
        # What each step is to cost, to tell apart ways that are equally quick.
        self.costs, self.is_food = zero * (2 * size), zero * size
        self.ends = zero * _MOST_ENDS
        # Nodes, each the end of a way.
        nodes = (size + 2) * width + _MOST_ENDS
        self._cell, self._parent = zero * nodes, zero * nodes
        self._earliest, self._cost = zero * nodes, zero * nodes
        # For each way of this move and the next: a node, and bits for the cells and posts used.
        self._words = _word_of(2 * size - 1) + 1
        self._live, self._bits = zero * (2 * width), zero * (2 * width * self._words)
        self._offer_from, self._offer_step = zero * (2 * width), zero * (2 * width)
        self._offer_key, self._offer_earliest = zero * (2 * width), zero * (2 * width)
        self._offer_cost, self._tally = zero * (2 * width), zero * (2 * width)
        self._offer_at = zero * size

    def search(self, is_strict: bool) -> None:
        """Runs the search. `ends` gets the nodes on food, up to `_SLACK` moves after the first."""
        head, size = self.gates.head, self.gates.size
        self._is_strict, self.end_count, self._best_end = is_strict, 0, 4 * size
        self._cell[0], self._parent[0], self._earliest[0], self._cost[0] = head, -1, 0, 0
        self._live[0], self._count, self._used = 0, 1, 1
        for word in range(self._words):
            self._bits[word] = 0
        self._set(0, head)
        self._set(0, size + self.gates.centre[head])
        self._set(0, size + self.gates.corner[head])
        time = 0
        while self._count > 0 and time < size:
            self._offers = 0
            for row in range(self._count):
                self._offer_steps(time % 2 * self.width + row, time + 1)
            time += 1
            self._advance(time)

    def trace(self, node: int, trail: array[int], first: int) -> int:
        """Writes a way's cells after the head into `trail` from `first` on. Returns how many."""
        count, at = 0, node
        while at > 0:
            count, at = count + 1, self._parent[at]
        for i in range(count):
            trail[first + count - 1 - i], node = self._cell[node], self._parent[node]
        return count

    def _offer_steps(self, row: int, time: int) -> None:
        node = self._live[row]
        cell = self._cell[node]
        partner = self.gates.partner[cell]
        # Going back alongside its own way, it touches nothing new.
        is_forced = partner < 0 or self._has(row, partner)
        for step in range(2 * cell, 2 * cell + 2):
            after = self.gates.to[step]
            if after < 0 or self.gates.opens[after] > time or self._has(row, after):
                continue
            if not is_forced and self._has(row, self.gates.size + self.gates.post[step]):
                continue
            earliest = self._earliest[node]
            until = time + 1 if self._is_strict else self.gates.clears[step]
            if not is_forced and self.gates.forced[step] < until:
                earliest = max(earliest, self.gates.clears[step])
            if earliest > time and (self._is_strict or self.is_food[after] != 0):
                continue
            soonest = max(earliest, time + self.arrival.fewest_steps(after))
            if soonest > self._best_end + _SLACK:
                continue
            cost = self._cost[node] + self.costs[step]
            key = 8 * self.arrival.estimate(after, time, earliest, self.wait_cost) + cost
            offer = self._offer_at[after]
            if offer >= self._offers or self.gates.to[self._offer_step[offer]] != after:
                offer = self._offer_at[after] = self._offers
                self._offers += 1
            elif key >= self._offer_key[offer]:
                continue
            self._offer_from[offer], self._offer_step[offer] = row, step
            self._offer_key[offer], self._offer_cost[offer] = key, cost
            self._offer_earliest[offer] = earliest

    def _advance(self, time: int) -> None:
        worst, first = self._threshold(), time % 2 * self.width
        self._count = 0
        for offer in range(self._offers):
            step, source = self._offer_step[offer], self._offer_from[offer]
            cell, node = self.gates.to[step], self._used
            if self.is_food[cell]:
                if self.end_count == _MOST_ENDS:
                    continue
                self.ends[self.end_count] = node
                self.end_count += 1
                self._best_end = min(self._best_end, time)
            elif self._offer_key[offer] <= worst and self._count < self.width:
                row = first + self._count
                self._count += 1
                self._live[row] = node
                words = self._words
                for word in range(words):
                    self._bits[row * words + word] = self._bits[source * words + word]
                self._set(row, cell)
                self._set(row, self.gates.size + self.gates.post[step])
            else:
                continue
            self._used += 1
            self._cell[node], self._parent[node] = cell, self._live[source]
            self._earliest[node] = self._offer_earliest[offer]
            self._cost[node] = self._offer_cost[offer]

    def _threshold(self) -> int:
        """The greatest key among the best `width` offers, by quickselect."""
        if self._offers <= self.width:
            return 1 << 30
        for i in range(self._offers):
            self._tally[i] = self._offer_key[i]
        low, high, wanted = 0, self._offers - 1, self.width - 1
        while low < high:
            pivot, i, j = self._tally[wanted], low, high
            while i <= j:
                while self._tally[i] < pivot:
                    i += 1
                while self._tally[j] > pivot:
                    j -= 1
                if i <= j:
                    self._tally[i], self._tally[j] = self._tally[j], self._tally[i]
                    i, j = i + 1, j - 1
            low, high = i if j < wanted else low, j if wanted < i else high
        return self._tally[wanted]

    def _has(self, row: int, bit: int) -> bool:
        return self._bits[row * self._words + _word_of(bit)] & _mask_of(bit) != 0

    def _set(self, row: int, bit: int) -> None:
        self._bits[row * self._words + _word_of(bit)] |= _mask_of(bit)


class Planner:
    """Chooses, among the safe ways to the food, the one that leaves the next food nearest.

    It runs several searches, each with its own prices for steps, and weighs what they find.
    """

    def __init__(self, *lanes: Sequence[int]) -> None:
        self._beam, self._next_arrival = Beam(lanes), Arrival(lanes)
        self._arrival = self._beam.arrival
        self._now, self._then = self._arrival.gates, self._next_arrival.gates
        size, zero = self._now.size, array("i", [0])
        self._tries = 12 if size <= _SMALL else 4
        self._trail, self._best, self._foods = zero * (2 * size + 2), zero * size, zero * size
        self._tried = zero * 256
        self._random_state, self._best_value = 1, 0.0

    def route(self, body: list[int], foods: list[int]) -> list[int]:
        """The route to the first food, as cells. `body`, head first, must keep to the lanes."""
        if self._beam is None:
            raise ValueError("the planner has not been given its lanes")
        size = self._now.size
        body = _checked(body, 0, size, range(1, size + 1)).tolist()
        foods = _checked(foods, 0, size, range(1, size + 1)).tolist()
        length = len(body)
        for i in range(length):
            self._trail[length - 1 - i] = body[i]
        self._now.lay(self._trail, 0, length)
        for i in range(len(foods)):
            self._foods[i] = foods[i]
            self._beam.is_food[self._foods[i]] = 1
        self._best_count = self._tried_count = 0
        for attempt in range(self._tries):
            if attempt == 0 or attempt == self._tries // 2:
                self._arrival.aim(self._foods, len(foods), attempt == 0)
            self._price_steps(attempt)
            self._beam.search(False)
            self._weigh_ends()
        if not self._best_count:
            self._tried_count = 0
            self._beam.search(True)
            self._weigh_ends()
        for i in range(len(foods)):
            self._beam.is_food[self._foods[i]] = 0
        return [self._best[i] for i in range(self._best_count)]

    def _price_steps(self, attempt: int) -> None:
        """Sets each step's cost, in 64ths of a move. Steps alongside the body are cheapest."""
        self._beam.wait_cost = 24 if attempt % 2 else 12
        round_block = 48 if attempt % 3 == 1 else 0 if attempt % 3 == 2 else 8
        to_next_block = 48 if attempt % 3 == 2 else 0 if attempt % 3 == 1 else 8
        for cell in range(self._now.size):
            for step in range(2 * cell, 2 * cell + 2):
                noise = self._noise()
                self._beam.costs[step] = noise if attempt else 0
            partner = self._now.partner[cell]
            if partner >= 0 and self._now.opens[partner] == 0:
                self._beam.costs[2 * cell] += round_block
                self._beam.costs[2 * cell + 1] += to_next_block

    def _noise(self) -> int:
        """A random number below 16: the top bits of a 31-bit linear congruential generator."""
        self._random_state = self._random_state * 1103515245 + 12345 & 0x7FFFFFFF
        return self._random_state >> 27

    def _weigh_ends(self) -> None:
        length = self._now.length
        for end in range(self._beam.end_count):
            count = self._beam.trace(self._beam.ends[end], self._trail, length)
            if not self._is_new(count):
                continue
            self._then.lay(self._trail, count - 1, length + 1)
            value = count + _NEXT_TRIP_WEIGHT * self._next_arrival.mean_trip()
            if self._best_count == 0 or value < self._best_value:
                self._best_count, self._best_value = count, value
                for i in range(count):
                    self._best[i] = self._trail[length + i]

    def _is_new(self, count: int) -> bool:
        """Whether this route has not been seen yet. Repeats are common, and rating one is slow."""
        digest = count
        for i in range(count):
            digest = digest * 31 + self._trail[self._now.length + i] & 0xFFFFFFF
        for i in range(self._tried_count):
            if self._tried[i] == digest:
                return False
        if self._tried_count < len(self._tried):
            self._tried[self._tried_count] = digest
            self._tried_count += 1
        return True
