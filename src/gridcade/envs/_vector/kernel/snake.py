"""A batch of Snake games: each a lone snake with one life, under the rules of `snake.Game`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from gridcade.envs._vector.kernel.batch import Batch

# The private names are C's, which Python cannot import.
_GROUND, _BODY, _FOOD, _HEAD, _TAIL = 0, 1, 2, 5, 6
GROUND, BODY, FOOD, OBSTACLE, PORTAL, HEAD, TAIL = _GROUND, _BODY, _FOOD, 3, 4, _HEAD, _TAIL
# Of SplitMix64, as in `_core/rng.py`.
_GAMMA, _FIRST_MIXER, _SECOND_MIXER = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_64_BITS, _32_BITS = 0xFFFFFFFFFFFFFFFF, 0xFFFFFFFF


class SnakeBatch(Batch):
    """A draw is a game's seed. `SnakeVectorEnv` says what each array holds."""

    def __init__(
        self,
        arrays: Mapping[str, memoryview],
        refill: Callable[[int], None],
        most_steps: int,
        rules: Any,
        rewards: tuple[float, float, float, float, float, float],
        find_start: Callable[[int, int], None],
    ) -> None:
        super().__init__(arrays, refill, most_steps)
        self._step_reward, self._food_reward, self._bonus_reward = rewards[:3]
        self._crash_reward, self._win_reward, self._loss_reward = rewards[3:]
        self._start_length, self._starts_waiting = rules.start_length, rules.heading == "any"
        self._may_reverse = rules.reverse_key == "fatal"
        self._may_turn_into_body = rules.turn_into_body == "allowed"
        self._is_tail_safe = rules.tail == "safe"
        self._food_count, self._food_to_win = rules.foods, rules.food_to_win
        self._food_points, self._bonus_points = rules.food_points, rules.bonus_points
        self._bonus_every, self._bonus_moves = rules.bonus_every, rules.bonus_moves
        self._most_hungry_steps, self._find_start = 2 * self.size + 100, find_start
        self._field, self._exits, self._barred = arrays["field"], arrays["exits"], arrays["barred"]
        self._start_bodies, self._start_headings = arrays["start_bodies"], arrays["start_headings"]
        self._first_foods, self._randoms = arrays["first_foods"], arrays["randoms"]
        self._bodies, self._fronts = arrays["bodies"], arrays["fronts"]
        self._heads, self._waiting = arrays["heads"], arrays["waiting"]
        self._foods, self._eaten, self._fed_at = arrays["foods"], arrays["eaten"], arrays["fed_at"]
        self._bonuses, self._bonus_ends = arrays["bonuses"], arrays["bonus_ends"]
        self._scores, self._lengths = arrays["score"], arrays["length"]
        self._headings, self._won = arrays["heading"], arrays["won"]

    def start(self, game: int, draw: int) -> None:
        grid, starts = game * self.size, len(self._start_headings)
        self.lay_grid(game, self._field, 0)
        self._randoms[game] = draw
        number = self._below(game, starts) if starts > 1 else 0
        if self._start_headings[number] < 0:
            self._find_start(number, draw)
        self._headings[game] = self._start_headings[number]
        self._waiting[game], self._won[game] = self._starts_waiting, False
        self._fronts[game], self._lengths[game], self._bonuses[game] = 0, 0, -1
        self._scores[game], self._foods[game], self._eaten[game], self._fed_at[game] = 0, 0, 0, 0
        self._heads[game] = self._start_bodies[number * self._start_length]
        for segment in range(self._start_length):
            self._grow_into(game, self._start_bodies[number * self._start_length + segment])
        for food in range(len(self._first_foods)):
            if self.cells[grid + self._first_foods[food]] == _GROUND:
                self.cells[grid + self._first_foods[food]] = _FOOD
                self._foods[game] += 1
        self._restock(game, False)

    def move(self, game: int, way: int) -> None:
        self.rewards[game] = self._step_reward
        if self._may_turn(game, way):
            self._headings[game], self._waiting[game] = way, False
        is_bonus_due = False
        if not self._waiting[game]:
            cell = self._exits[4 * self._heads[game] + self._headings[game]]
            if not self._may_enter(game, cell):
                self.rewards[game] += self._crash_reward
                self._end(game, False)
                return
            if self.cells[game * self.size + cell] == _FOOD:
                is_bonus_due = self._eat(game, cell)
            else:
                self._move_into(game, cell)
        if 0 < self._food_to_win <= self._eaten[game]:
            self._end(game, True)
        elif self._bonuses[game] >= 0 or self._foods[game] < self._food_count:
            self._restock(game, is_bonus_due)
            if self._foods[game] == 0 and self._bonuses[game] < 0:  # The field is full.
                self._end(game, True)
        if self.steps[game] - self._fed_at[game] > self._most_hungry_steps:
            self.truncated[game] = not self.terminated[game]

    def is_useful(self, game: int, way: int) -> bool:
        if self.terminated[game] and not self._won[game]:
            return False
        cell = self._exits[4 * self._heads[game] + way]
        return self._may_turn(game, way) and self._may_enter(game, cell)

    def _may_turn(self, game: int, way: int) -> bool:
        if self._waiting[game]:
            return self._may_enter(game, self._exits[4 * self._heads[game] + way])
        if not self._may_reverse and way == (self._headings[game] + 2) % 4:
            return False
        if self._may_turn_into_body:
            return True
        cell = self._exits[4 * self._heads[game] + way]
        if cell < 0 or self._may_enter(game, cell):
            return True
        return self.cells[game * self.size + cell] not in (_BODY, _HEAD, _TAIL)

    def _may_enter(self, game: int, cell: int) -> bool:
        if cell < 0:
            return False
        what = self.cells[game * self.size + cell]
        if what == _TAIL:
            return self._is_tail_safe and self._lengths[game] > 2
        return what in (_GROUND, _FOOD)

    def _grow_into(self, game: int, cell: int) -> None:
        grid, rear = game * self.size, self._fronts[game] + self._lengths[game]
        self._bodies[grid + (rear if rear < self.size else rear - self.size)] = cell
        self._lengths[game] += 1
        self.cells[grid + self._heads[game]] = _BODY
        self.cells[grid + self._bodies[grid + self._fronts[game]]] = _TAIL
        self.cells[grid + cell] = _HEAD
        self._heads[game] = cell

    def _move_into(self, game: int, cell: int) -> None:
        grid, front = game * self.size, self._fronts[game]
        tail = self._bodies[grid + front]
        self._fronts[game] = front + 1 if front + 1 < self.size else 0
        self._lengths[game] -= 1
        self._grow_into(game, cell)
        if tail != cell:
            self.cells[grid + tail] = _GROUND

    def _eat(self, game: int, cell: int) -> bool:
        """Returns whether a bonus is now due."""
        self._grow_into(game, cell)
        self._fed_at[game] = self.steps[game]
        if cell == self._bonuses[game]:
            self._bonuses[game] = -1
            self._scores[game] += self._bonus_points
            self.rewards[game] += self._bonus_reward
            return False
        self._foods[game] -= 1
        self._eaten[game] += 1
        self._scores[game] += self._food_points
        self.rewards[game] += self._food_reward
        return bool(self._bonus_every and self._eaten[game] % self._bonus_every == 0)

    def _end(self, game: int, is_won: bool) -> None:
        self.terminated[game], self._won[game] = True, is_won
        self.rewards[game] += self._win_reward if is_won else self._loss_reward

    def _restock(self, game: int, is_bonus_due: bool) -> None:
        if self._bonuses[game] >= 0 and self.steps[game] == self._bonus_ends[game]:
            self.cells[game * self.size + self._bonuses[game]] = _GROUND
            self._bonuses[game] = -1
        while self._foods[game] < self._food_count and self._place(game) >= 0:
            self._foods[game] += 1
        if is_bonus_due and self._bonuses[game] < 0:
            self._bonuses[game] = self._place(game)
            self._bonus_ends[game] = self.steps[game] + self._bonus_moves

    def _place(self, game: int) -> int:
        """Puts food on a random free cell, and returns that cell, or -1 if there is none."""
        grid, choice = game * self.size, 0
        while choice < len(self._barred):
            if (free := self._count_free(grid, choice)) > 0:
                cell = self._nth_free(grid, choice, self._below(game, free))
                self.cells[grid + cell] = _FOOD
                return cell
            choice += self.size
        return -1

    def _count_free(self, grid: int, choice: int) -> int:
        count = 0
        for cell in range(self.size):
            # With one test in place of two, a compiler counts many cells at once.
            if self.cells[grid + cell] | self._barred[choice + cell] == 0:
                count += 1
        return count

    def _nth_free(self, grid: int, choice: int, n: int) -> int:
        cell = -1
        while n >= 0:
            cell += 1
            if self.cells[grid + cell] | self._barred[choice + cell] == 0:
                n -= 1
        return cell

    def _below(self, game: int, bound: int) -> int:
        """As `Rng.below`. C has no 128-bit product, so the bits are multiplied in two halves."""
        z = self._randoms[game] = (self._randoms[game] + _GAMMA) & _64_BITS
        z = ((z ^ (z >> 30)) * _FIRST_MIXER) & _64_BITS
        z = ((z ^ (z >> 27)) * _SECOND_MIXER) & _64_BITS
        z ^= z >> 31
        return ((z >> 32) * bound + ((z & _32_BITS) * bound >> 32)) >> 32
