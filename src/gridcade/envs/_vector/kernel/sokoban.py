"""A batch of Sokoban games."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from gridcade.envs._vector.kernel.batch import Batch

# A cell is the sum of what is on it. The private names are C's, which Python cannot import.
_GOAL, _BOX, _PLAYER, _WALL = 1, 2, 4, 6
GOAL, BOX, PLAYER, WALL = _GOAL, _BOX, _PLAYER, _WALL
_REACHED = 8  # Added to a cell for as long as a flood fill lasts.


class SokobanBatch(Batch):
    """A draw is a level's index. `exits` has four places for each cell, with -1 at the edge."""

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
        """Returns what it earns."""
        self.cells[box] -= _BOX
        gain = self.cells[beyond] - self.cells[box]
        self.cells[beyond] += _BOX
        self._astray[game] -= gain
        if self._astray[game] > 0:
            return gain * self._goal_reward
        self.terminated[game] = True
        return gain * self._goal_reward + self._win_reward


def wall_off(cells: bytearray, width: int, player: int) -> None:
    """Whatever the player could not walk to, even with the boxes taken away, becomes wall."""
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
