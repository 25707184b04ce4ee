"""A position in flat arrays, on which a search makes steps and takes them back.

It has the rules of a step a second time, for speed, and a test holds it to the engine. It leaves
out chance, the twists, and whatever happens to a snake after its death.

A cell is its number in reading order, and a way is a direction's `index`. Snake 0 is the one that
searches. A ply counts the steps made since the position was loaded.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

MOST_SNAKES = 8
MOST_PLIES = 40


def ints(count: int) -> array[int]:
    return array("i", [0]) * count


class Board:
    """The cells and the snakes, with each snake's state at every ply up to the present one.

    The state of a snake at the present ply is at `now + snake` in `way`, `head`, `tail`, `length`,
    `energy` and `gain`. A step writes the next row of these, so taking it back only has to mend
    the cells.
    """

    def __init__(self, width: int, height: int, exits: Sequence[Sequence[int]]) -> None:
        """`exits[way][cell]` is the next cell. One more cell after the last stands for the wall."""
        self.width, self.height, self.wall = width, height, width * height
        table = ints(4 * self.wall)
        for way in range(4):
            table[way::4] = array("i", exits[way])
        self.exits = table
        states = (MOST_PLIES + 1) * MOST_SNAKES
        self.way = ints(states)  # The way that it went last.
        self.turn = ints(states)  # The way that it will go in the next step.
        self.head = ints(states)
        self.tail = ints(states)  # A place in `trail`.
        self.length = ints(states)
        self.energy = ints(states)  # 0 for a dead snake.
        self.gain = ints(states)  # The points that it has eaten, with more for an early meal.
        self._meal = ints(states)  # The points of the food that was on its head's cell.
        self._has_crashed = ints(MOST_SNAKES)

    def set_rules(
        self,
        wraps: bool,
        tails_go_first: bool,
        own_tail_is_safe: bool,
        may_reverse: bool,
        longer_wins: bool,
        dead_leave: bool,
        full_energy: int,
        hazard_damage: int,
    ) -> None:
        """With `tails_go_first`, a tail moves before any crash and doubles after a meal.

        Where nobody starves, `full_energy` is more than any search can spend.
        """
        self.wraps, self.tails_go_first = wraps, tails_go_first
        self.own_tail_is_safe, self.may_reverse = own_tail_is_safe, may_reverse
        self.longer_wins, self.dead_leave = longer_wins, dead_leave
        self.full_energy, self.hazard_damage = full_energy, hazard_damage

    def set_cells(self, open_until: array[int], food: array[int], hazard: array[int]) -> None:
        """For each cell: the last ply that may enter it, its food's points, and its hazards."""
        self.open_until, self.food, self.hazard = open_until, food, hazard

    def set_snakes(self, bodies: list[list[int]], ways: list[int], energies: list[int]) -> None:
        """Starts again at ply 0. A body goes from head to tail, and its tail may be repeated."""
        self.snakes, self.ply, self.now = len(bodies), 0, 0
        self.longest = max(map(len, bodies))
        self.segments = ints(self.wall + 1)  # How many lie on each cell.
        self.trail = ints(self.snakes * (self.longest + MOST_PLIES))
        for snake in range(self.snakes):
            body = bodies[snake]
            cells = len(body)
            while cells > 1 and body[cells - 1] == body[cells - 2]:
                cells -= 1
            for behind in range(cells):
                self.trail[self.top(snake) - behind] = body[behind]
            self.head[snake], self.tail[snake] = body[0], self.top(snake) - cells + 1
            self.way[snake], self.energy[snake] = ways[snake], energies[snake]
            self.length[snake], self.gain[snake] = len(body), 0
            self._lay(snake, 1)

    def top(self, snake: int) -> int:
        """The place of a living snake's head in `trail`, which has its cells from the tail on."""
        return snake * (self.longest + MOST_PLIES) + self.longest - 1 + self.ply

    def ahead(self, snake: int, way: int) -> int:
        return self.exits[4 * self.head[self.now + snake] + way]

    def distance(self, one: int, other: int) -> int:
        """The number of moves between two cells, ignoring obstacles and portals."""
        across = abs(one % self.width - other % self.width)
        down = abs(one // self.width - other // self.width)
        if self.wraps:
            return min(across, self.width - across) + min(down, self.height - down)
        return across + down

    def is_safe(self, snake: int, way: int) -> bool:
        """Whether the snake may go that way and not crash, leaving other snakes' moves aside."""
        if not self.may_reverse and way == self.way[self.now + snake] ^ 2:
            return False
        return not self._is_blocked(snake, self.ahead(snake, way))

    def step(self) -> None:
        """Moves every living snake the way of its `turn`, all at once."""
        now, later = self.now, self.now + MOST_SNAKES
        for snake in range(self.snakes):
            self._aim(snake)
        if self.tails_go_first:  # There, a snake that starves or leaves the field stops no other.
            for snake in range(self.snakes):
                if self.energy[now + snake] and not self.energy[later + snake]:
                    self._lay(snake, -1)
        for snake in range(self.snakes):
            self._has_crashed[snake] = self._is_moving(snake) and self._crashes(snake)
        for snake in range(self.snakes):
            if self._is_moving(snake):
                self._move(snake)
        self.now, self.ply = later, self.ply + 1

    def take_back(self) -> None:
        """Undoes the last step."""
        later = self.now
        self.now, self.ply = later - MOST_SNAKES, self.ply - 1
        for snake in range(self.snakes):
            before, after = self.now + snake, later + snake
            if self._meal[after]:
                self.food[self.head[after]] = self._meal[after]
            if self.energy[after]:
                self.segments[self.head[after]] -= 1
                if self.tail[after] != self.tail[before]:
                    self.segments[self.trail[self.tail[before]]] += 1
            elif self.energy[before] and self.dead_leave:
                self._lay(snake, 1)

    def _aim(self, snake: int) -> None:
        """Starts the snake's next state, with the cell that it makes for and its energy there."""
        before, after = self.now + snake, self.now + MOST_SNAKES + snake
        self.tail[after], self.length[after] = self.tail[before], self.length[before]
        self.gain[after], self._meal[after] = self.gain[before], 0
        if not self.energy[before]:
            self.head[after], self.energy[after] = self.head[before], 0
            return
        cell = self.ahead(snake, self.turn[before])
        self.way[after], self.head[after] = self.turn[before], cell
        if self.open_until[cell] <= self.ply:
            self.energy[after] = 0
        elif self.food[cell]:
            self.energy[after], self._meal[after] = self.full_energy, self.food[cell]
        else:
            cost = 1 + self.hazard_damage * self.hazard[cell]
            self.energy[after] = max(0, min(self.energy[before] - cost, self.full_energy))

    def _is_moving(self, snake: int) -> bool:
        """Whether the snake takes part in the crashes of the step that is being made."""
        return self.energy[self.now + snake + (MOST_SNAKES if self.tails_go_first else 0)] > 0

    def _is_blocked(self, snake: int, cell: int) -> bool:
        if self.open_until[cell] <= self.ply:
            return True
        staying = self.segments[cell]
        if staying and self.tails_go_first:
            for other in range(self.snakes):
                staying -= self._leaves(other, cell)
        elif staying and self.own_tail_is_safe and self.length[self.now + snake] > 2:
            staying -= self._leaves(snake, cell)
        return staying > 0

    def _leaves(self, snake: int, cell: int) -> bool:
        """Whether the cell is the snake's tail, and its next move would take the tail off it."""
        at = self.now + snake
        if not self.energy[at] or self.trail[self.tail[at]] != cell:
            return False
        return self.top(snake) - self.tail[at] + 1 == self.length[at]

    def _crashes(self, snake: int) -> bool:
        now, later = self.now, self.now + MOST_SNAKES
        cell, rival_length = self.head[later + snake], 0
        for other in range(self.snakes):
            if other == snake or not self._is_moving(other):
                continue
            if self.head[later + other] == cell:
                rival_length = max(rival_length, self.length[now + other])
            elif self._is_face_to_face(snake, other):
                return self.length[now + other] >= self.length[now + snake]
        if rival_length >= (self.length[now + snake] if self.longer_wins else 1):
            return True
        if not self.tails_go_first:
            return self._is_blocked(snake, cell)
        staying = self.segments[cell]
        for other in range(self.snakes if staying else 0):
            staying -= self._is_moving(other) and self._leaves(other, cell)
        return staying > 0

    def _is_face_to_face(self, snake: int, other: int) -> bool:
        """Whether two snakes make for each other's heads, where the longer wins that as well."""
        now, later = self.now, self.now + MOST_SNAKES
        if self.tails_go_first or not self.longer_wins:
            return False
        return (
            self.head[later + snake] == self.head[now + other]
            and self.head[later + other] == self.head[now + snake]
        )

    def _move(self, snake: int) -> None:
        after = self.now + MOST_SNAKES + snake
        cell, top = self.head[after], self.top(snake) + 1
        if self._meal[after] and (self.tails_go_first or not self._has_crashed[snake]):
            self.food[cell] = 0
            self.gain[after] += self._meal[after] * 4 * (MOST_PLIES - self.ply)
        if self._has_crashed[snake] or not self.energy[after]:
            self.energy[after] = 0
            if self.dead_leave:
                self._lay(snake, -1)
            return
        self.trail[top] = cell
        self.segments[cell] += 1
        length = self.length[after]
        if self._meal[after]:
            self.length[after] = length + 1
        if top - self.tail[after] >= (length if self.tails_go_first else self.length[after]):
            self.segments[self.trail[self.tail[after]]] -= 1
            self.tail[after] += 1

    def _lay(self, snake: int, change: int) -> None:
        """Puts the snake on its cells with a `change` of 1, or takes it off with -1."""
        for place in range(self.tail[self.now + snake], self.top(snake) + 1):
            self.segments[self.trail[place]] += change

    # The rest lets tests and benchmarks drive the board from Python.

    def play(self, ways: list[int]) -> None:
        for snake in range(self.snakes):
            self.turn[self.now + snake] = ways[snake]
        self.step()

    def body(self, snake: int) -> list[int]:
        """A living snake's cells, from head to tail."""
        tail, top = self.tail[self.now + snake], self.top(snake)
        length = self.length[self.now + snake]
        return [self.trail[max(tail, top - behind)] for behind in range(length)]

    def walk(self, ways: array[int], times: int) -> None:
        """Plays a line of steps, given as a way for each snake in turn, and takes them all back."""
        for _ in range(times):
            for first in range(len(ways) // self.snakes):
                for snake in range(self.snakes):
                    self.turn[self.now + snake] = ways[first * self.snakes + snake]
                self.step()
            while self.ply:
                self.take_back()
