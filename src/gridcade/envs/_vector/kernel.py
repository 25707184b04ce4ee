# cython: boundscheck=True, cdivision=False
"""The compiled core of a batch of environments: many games of Snake or Sokoban, held in arrays.

It is plain Python that Cython compiles. The first line has it check every index, as Python would.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

# Snake's cells. The private names are C's, which Python cannot import.
_GROUND, _BODY, _FOOD, _HEAD, _TAIL = 0, 1, 2, 5, 6
GROUND, BODY, FOOD, OBSTACLE, PORTAL, HEAD, TAIL = _GROUND, _BODY, _FOOD, 3, 4, _HEAD, _TAIL
# Of SplitMix64, as in `_core/rng.py`.
_GAMMA, _FIRST_MIXER, _SECOND_MIXER = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_64_BITS, _32_BITS = 0xFFFFFFFFFFFFFFFF, 0xFFFFFFFF
# A Sokoban cell is the sum of what is on it.
_GOAL, _BOX, _PLAYER, _WALL = 1, 2, 4, 6
GOAL, BOX, PLAYER, WALL = _GOAL, _BOX, _PLAYER, _WALL
_REACHED = 8  # Added to a cell for as long as a flood fill lasts.


class Batch:
    """What a batch of either game does: step every game, and start again those that have ended.

    It keeps no state of its own, but works in `arrays`, so that those can be copied and pickled.
    Most have one place for each game. `cells` has the games' grids one after another. `draws` has
    a row of random numbers for each, one for an episode, which `refill(game)` writes anew.
    """

    def __init__(
        self, arrays: Mapping[str, memoryview], refill: Callable[[int], None], most_steps: int
    ) -> None:
        self.cells, self.steps = arrays["cells"], arrays["steps"]
        self.rewards = arrays["rewards"].cast("B").cast("d")
        self.terminated, self.truncated = arrays["terminated"], arrays["truncated"]
        self._restarted = arrays["restarted"]
        self._draws, self._draws_left = arrays["draws"], arrays["draws_left"]
        self._refill, self._most_steps = refill, most_steps
        self._games = len(self.steps)
        self.size = len(self.cells) // self._games
        self._row = len(self._draws) // self._games

    def first_bad(self, actions: memoryview) -> int:
        """The first game whose action is not 0 to 3, or -1."""
        for game in range(self._games):
            if actions[game] < 0 or actions[game] > 3:
                return game
        return -1

    def step(self, actions: memoryview) -> None:
        """Steps every game. One that ended at the last step restarts instead of moving."""
        for game in range(self._games):
            if self.terminated[game] or self.truncated[game]:
                self._restart(game, self._draw(game))
                self.rewards[game] = 0.0
            else:
                self._restarted[game] = False
                self.steps[game] += 1
                self.move(game, actions[game])
                if self.steps[game] >= self._most_steps:
                    self.truncated[game] = True

    def restart(self, chosen: memoryview, draw: int) -> None:
        """Restarts the chosen games with this random draw, or each with its own if it is -1."""
        for game in range(self._games):
            self._restarted[game] = False
            if chosen[game]:
                self._restart(game, self._draw(game) if draw < 0 else draw)

    def write_masks(self, masks: memoryview) -> None:
        """Writes four mask entries for each game. Where no action is useful, all are allowed."""
        for game in range(self._games):
            useful = 0
            for way in range(4):
                masks[4 * game + way] = self.is_useful(game, way)
                useful += masks[4 * game + way]
            if useful == 0:
                for way in range(4):
                    masks[4 * game + way] = True

    def lay_grid(self, game: int, grids: memoryview, number: int) -> None:
        """Copy one of `grids` to a game."""
        cells, size = self.cells, self.size
        source, target = number * size, game * size
        for cell in range(size):
            cells[target + cell] = grids[source + cell]

    def start(self, game: int, draw: int) -> None:
        raise NotImplementedError

    def move(self, game: int, way: int) -> None:
        """Plays one move, and writes its reward and whether the episode has ended."""
        raise NotImplementedError

    def is_useful(self, game: int, way: int) -> bool:
        raise NotImplementedError

    def _restart(self, game: int, draw: int) -> None:
        self.terminated[game], self.truncated[game] = False, False
        self._restarted[game], self.steps[game] = True, 0
        self.start(game, draw)

    def _draw(self, game: int) -> int:
        if self._draws_left[game] == 0:
            self._refill(game)
            self._draws_left[game] = self._row
        place = (game + 1) * self._row - self._draws_left[game]
        self._draws_left[game] -= 1
        return self._draws[place]


def spread(cells: memoryview, plane_of_code: bytes, planes: memoryview[float], size: int) -> None:
    """One-hot encodes grids of `size` cells: writes a 1 on the plane of what each cell holds."""
    grids = len(cells) // size
    for grid in range(grids):
        first_plane = grid * (len(planes) // grids)
        for cell in range(size):
            planes[first_plane + plane_of_code[cells[grid * size + cell]] * size + cell] = 1.0


class SnakeBatch(Batch):
    """Games of Snake, each a lone snake with one life, under the rules of `snake.Game`.

    A draw is a game's seed. `SnakeVectorEnv` says what each array holds.
    """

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
        """Eats the food on `cell`. Returns whether a bonus is now due."""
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
        """As `Rng.below`: a random number. C has no 128-bit product, so it works in halves."""
        z = self._randoms[game] = (self._randoms[game] + _GAMMA) & _64_BITS
        z = ((z ^ (z >> 30)) * _FIRST_MIXER) & _64_BITS
        z = ((z ^ (z >> 27)) * _SECOND_MIXER) & _64_BITS
        z ^= z >> 31
        return ((z >> 32) * bound + ((z & _32_BITS) * bound >> 32)) >> 32


class SokobanBatch(Batch):
    """Games of Sokoban.

    A draw is a level's index. `exits` has four places for each cell, with -1 at the edge.
    """

    def __init__(
        self,
        arrays: Mapping[str, memoryview],
        refill: Callable[[int], None],
        most_steps: int,
        max_steps: int,
        rewards: tuple[float, float, float],
    ) -> None:
        super().__init__(arrays, refill, most_steps)
        self._max_steps = max_steps
        self._step_reward, self._goal_reward, self._win_reward = rewards
        self._exits, self._start_cells = arrays["exits"], arrays["start_cells"]
        self._start_players, self._start_astray = arrays["start_players"], arrays["start_astray"]
        self._levels, self._players = arrays["level"], arrays["players"]
        self._astray = arrays["astray"]

    def start(self, game: int, draw: int) -> None:
        self.lay_grid(game, self._start_cells, draw)
        self._levels[game] = draw
        self._players[game] = self._start_players[draw]
        self._astray[game] = self._start_astray[draw]

    def move(self, game: int, way: int) -> None:
        grid, reward = game * self.size, self._step_reward
        if self.is_useful(game, way):
            player = self._players[game]
            ahead = self._players[game] = self._exits[4 * player + way]
            if self.cells[grid + ahead] >= _BOX:
                reward += self._push(game, grid + ahead, grid + self._exits[4 * ahead + way])
            self.cells[grid + player] -= _PLAYER
            self.cells[grid + ahead] += _PLAYER
        self.rewards[game] = reward
        if self.steps[game] >= self._max_steps and not self.terminated[game]:
            self.truncated[game] = True

    def is_useful(self, game: int, way: int) -> bool:
        grid, cell = game * self.size, self._exits[4 * self._players[game] + way]
        if cell >= 0 and self.cells[grid + cell] & ~_GOAL == _BOX:
            cell = self._exits[4 * cell + way]
        return cell >= 0 and self.cells[grid + cell] <= _GOAL

    def _push(self, game: int, box: int, beyond: int) -> float:
        """Pushes a box, and returns the reward for the push."""
        self.cells[box] -= _BOX
        gain = self.cells[beyond] - self.cells[box]
        self.cells[beyond] += _BOX
        self._astray[game] -= gain
        if self._astray[game] > 0:
            return gain * self._goal_reward
        self.terminated[game] = True
        return gain * self._goal_reward + self._win_reward


def wall_off(cells: bytearray, width: int, player: int) -> None:
    """Turns into wall every cell that the player could not reach even with no boxes."""
    size, stack = len(cells), [player]
    cells[player] += _REACHED
    while stack:
        cell = stack.pop()
        if cell >= width:
            _reach(cells, cell - width, stack)
        if cell + width < size:
            _reach(cells, cell + width, stack)
        if cell % width > 0:
            _reach(cells, cell - 1, stack)
        if cell % width < width - 1:
            _reach(cells, cell + 1, stack)
    for cell in range(size):
        cells[cell] = cells[cell] - _REACHED if cells[cell] >= _REACHED else _WALL


def _reach(cells: bytearray, cell: int, stack: list[int]) -> None:
    if cells[cell] < _WALL:
        cells[cell] += _REACHED
        stack.append(cell)
