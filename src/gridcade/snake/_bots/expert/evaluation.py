"""How good a position is for snake 0, judged mostly by the cells that it can reach first.

The value is a weighted sum of features, each of which is snake 0's less its rivals'. The sum is
in whole numbers, so that it is the same on every machine.
"""

from __future__ import annotations

from array import array

from gridcade.snake._bots.expert.board import Board, ints
from gridcade.snake._bots.expert.weights import Weights

# A cell's owners are a set of these bits: those who get there first, in the same move.
_ME, _LONGER, _EQUAL, _SHORTER = 1, 2, 4, 8
_OWNERS = 16  # The number of such sets. A gate's `& 15` is its set, and the rest is its time.
_MINE, _THEIRS, _NEITHER = 0, 1, 2
_ONE = 256  # A feature is a fraction, and this is its denominator.


class _Scale:
    """A copy of some `Weights`, which compiled code can read without Python's lock."""

    def __init__(self, weights: Weights) -> None:
        self.rival = weights.rival
        self.room = weights.room
        self.crowded_room = weights.crowded_room
        self.cells = weights.cells
        self.ease = weights.ease
        self.fit = weights.fit
        self.tail = weights.tail
        self.head = weights.head
        self.longer = weights.longer
        self.lead_to_3 = weights.lead_to_3
        self.lead_to_8 = weights.lead_to_8
        self.crowded_lead = weights.crowded_lead
        self.meals = weights.meals
        self.foods = weights.foods
        self.food_steps = weights.food_steps
        self.hunger = weights.hunger
        self.starving = weights.starving
        self.hazard = weights.hazard
        self.bodies = weights.bodies


class Evaluation:
    """Rates the positions on a board, by a breadth-first flood from all the heads (Voronoi)."""

    def __init__(self, board: Board) -> None:
        self._board, self.work = board, 0
        size = board.wall + 1
        self._queue = ints(size + 1)
        self._side_of = ints(_OWNERS)
        self._cells, self._room, self._bodies = ints(3), ints(3), ints(3)
        self._foods, self._food_steps, self._food_cell = ints(3), ints(3), ints(3)
        self._bit = ints(8)

    def prepare(
        self, weights: Weights, gates: array[int], worth: array[int], foods: list[int]
    ) -> None:
        """Call this after loading the board.

        For each cell, `gates` has 0 if it is open and a huge number if it is not, and `worth`
        has how much room it counts for. `foods` are the cells of the foods nearest to snake 0.
        """
        board = self._board
        self._weights, self._worth = _Scale(weights), worth
        self._food_cells, self._food_count = array("i", [*foods, 0]), len(foods)
        # A gate holds a time and a set of owners. The clock runs on from flood to flood, so that
        # all the gates that one flood shuts are open for the next with no need to clear them.
        self._gates, self._clock = gates, 0
        self._span = _OWNERS * (board.wall + 2 * board.longest + 100)
        self._most_cells = 500 + 4 * board.longest  # More would tell little on a large field.
        for owners in range(_OWNERS):
            self._side_of[owners] = _MINE if owners == _ME else _THEIRS
            if owners & _ME and owners != _ME and not (owners & _LONGER and board.longer_wins):
                wins = board.longer_wins and not owners & _EQUAL
                self._side_of[owners] = _MINE if wins else _NEITHER

    def value(self, board: Board) -> int:
        """The value of the board's present position, in which snake 0 is alive."""
        self._flood(board)
        rival, rivals = 0, 0
        for snake in range(1, board.snakes):
            if board.energy[board.now + snake]:
                rivals += 1
                if not rival or board.length[board.now + snake] > board.length[board.now + rival]:
                    rival = snake
        total = self._side_value(board, _MINE, 0, rival) - self._weights.rival * _ONE * (rivals - 1)
        if rival:
            total -= self._side_value(board, _THEIRS, rival, 0)
        return total >> 8

    def _side_value(self, board: Board, side: int, snake: int, other: int) -> int:
        """The sum for one side, for which `snake` stands."""
        at = board.now + snake
        head, length, cells = board.head[at], board.length[at], self._cells[side]
        lead = max(0, length - board.length[board.now + other])
        all_cells = self._cells[_MINE] + self._cells[_THEIRS] + 1
        share = _ONE * self._room[side] // (self._room[_MINE] + self._room[_THEIRS] + 1)
        crowding = min(_ONE, _ONE * (length + board.length[board.now + other]) // board.wall)
        tail_gate = self._gates[board.trail[board.tail[at]]]
        has_tail = tail_gate >= self._shut and self._side_of[tail_gate & 15] == side
        food_steps = self._steps_to_food(board, side, head)
        spare = self._spare_energy(board, side, snake, food_steps)
        hunger = max(0, 40 - max(0, spare))
        if board.gain[at]:  # The long way to the next food must not put it off the one before.
            food_steps = min(food_steps, 15)

        total = self._weights.room * share
        total += self._weights.crowded_room * (share * crowding >> 8)
        total += self._weights.cells * (_ONE * cells // all_cells)
        total += self._weights.ease * (_ONE * cells // (cells + length))
        total += self._weights.fit * (_ONE * min(cells, length) // length)
        total += self._weights.tail * _ONE * has_tail
        total += self._weights.head * 32 * self._worth[head]
        total += self._weights.longer * _ONE * min(lead, 1)
        total += self._weights.lead_to_3 * _ONE * min(lead, 3)
        total += self._weights.lead_to_8 * _ONE * min(lead, 8)
        total += self._weights.crowded_lead * crowding * min(lead, 3)
        total += self._weights.meals * 2 * board.gain[at]
        total += self._weights.foods * _ONE * min(self._foods[side], 4)
        total -= self._weights.food_steps * 16 * food_steps
        total -= self._weights.hunger * (_ONE * hunger * hunger // 1600)
        total -= self._weights.starving * _ONE * (spare < 0)
        total -= self._weights.hazard * _ONE * (board.hazard[head] > 0 and board.hazard_damage >= 0)
        total -= self._weights.bodies * (_ONE * self._bodies[side] // all_cells)
        return total

    def _steps_to_food(self, board: Board, side: int, head: int) -> int:
        """The moves to the nearest food that the side reaches first, or else a longer guess."""
        if self._foods[side]:
            return self._food_steps[side]
        steps = (board.width + board.height) // 2
        if self._is_cut_short:
            steps *= 2
        for number in range(self._food_count):
            if board.food[self._food_cells[number]]:
                steps = min(steps, board.distance(head, self._food_cells[number]))
        return steps + 4

    def _spare_energy(self, board: Board, side: int, snake: int, food_steps: int) -> int:
        """About how much energy the snake would have left on reaching its food."""
        ends_in_hazard = board.hazard[board.head[board.now + snake]]
        if self._foods[side]:
            ends_in_hazard += board.hazard[self._food_cell[side]]
        damage = max(0, board.hazard_damage) * ends_in_hazard * (food_steps - 1) // 2
        return board.energy[board.now + snake] - food_steps - damage

    def _flood(self, board: Board) -> None:
        """Shares out the cells, one move at a time. A body's cells open as its tail leaves them."""
        longest = self._start_flood(board)
        count = 0
        for snake in range(board.snakes):
            if board.energy[board.now + snake]:
                count = self._spread(board.head[board.now + snake], self._bit[snake], 1, count)
        done, time = 0, 1
        while count < self._most_cells and (done < count or self._can_wait(time, longest)):
            end = count
            while done < end:
                cell = self._queue[done]
                done += 1
                owners = self._gates[cell] & 15
                side = self._side_of[owners]
                self._cells[side] += 1
                self._room[side] += self._worth[cell]
                self._bodies[side] += board.segments[cell]
                if board.food[cell]:
                    self._count_food(side, cell, time)
                count = self._spread(cell, owners, time + 1, count)
            time += 1
            if time <= longest:
                count = self._follow_tails(board, time, count)
        self._is_cut_short = count >= self._most_cells
        self.work += count + 2 * time + 20

    def _start_flood(self, board: Board) -> int:
        """Sets when each body's cells open. Returns the last time at which any does."""
        self._clock += 2 * self._span
        self._shut = self._clock + self._span
        for side in range(3):
            self._cells[side] = self._room[side] = self._bodies[side] = self._foods[side] = 0
        self._lag = 0 if board.tails_go_first or board.own_tail_is_safe else 1
        longest, mine = 0, board.length[board.now]
        for snake in range(board.snakes):
            if not board.energy[board.now + snake]:
                continue
            length, top = board.length[board.now + snake], board.top(snake)
            longest = max(longest, length + self._lag)
            self._bit[snake] = _LONGER if length > mine else _EQUAL if length == mine else _SHORTER
            for place in range(board.tail[board.now + snake], top + 1):
                opens = length + self._lag - (top - place)
                self._gates[board.trail[place]] = self._clock + _OWNERS * opens
            self.work += length // 4
        self._bit[0] = _ME
        return longest

    def _spread(self, cell: int, owners: int, time: int, count: int) -> int:
        """Claims the cells round `cell` that are open at `time`. Returns the queue's length."""
        now, claim = self._clock + _OWNERS * time, self._shut + _OWNERS * time
        for way in range(4):
            near = self._board.exits[4 * cell + way]
            gate = self._gates[near]
            # Masks take the place of `if`, which a processor would often guess wrongly here.
            is_open = gate <= now
            gate ^= (gate ^ claim) & -is_open
            is_in_time = gate ^ claim <= 15
            self._gates[near] = gate | owners & -is_in_time
            self._queue[count] = near
            count += is_open
        return count

    def _can_wait(self, time: int, longest: int) -> bool:
        """Whether a tail has yet to move, and some side has the room to wait for that."""
        return time < longest and time <= max(self._cells[_MINE], self._cells[_THEIRS])

    def _follow_tails(self, board: Board, time: int, count: int) -> int:
        """Gives the cells that open at `time` to those beside them who have had room to wait."""
        claim = self._shut + _OWNERS * time
        for snake in range(board.snakes):
            at = board.now + snake
            top = board.top(snake)
            place = top - board.length[at] - self._lag + time
            if not board.energy[at] or not board.tail[at] <= place <= top:
                continue
            cell = board.trail[place]
            if self._gates[cell] >= claim + _OWNERS:
                continue
            owners = 0
            for way in range(4):
                gate = self._gates[board.exits[4 * cell + way]]
                if self._shut <= gate < claim and self._cells[self._side_of[gate & 15]] >= time - 1:
                    owners |= gate & 15
            if owners and self._gates[cell] < self._shut:
                self._gates[cell], self._queue[count] = claim | owners, cell
                count += 1
            elif self._gates[cell] >= claim:
                self._gates[cell] |= owners
        return count

    def _count_food(self, side: int, cell: int, time: int) -> None:
        if not self._foods[side]:
            self._food_steps[side], self._food_cell[side] = time, cell
        self._foods[side] += self._board.food[cell]
