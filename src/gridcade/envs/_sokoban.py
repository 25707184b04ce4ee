"""Sokoban for Gymnasium, with Boxoban's rewards."""

from typing import Any, ClassVar

import numpy as np
from gymnasium.error import ResetNeeded

from gridcade._core.errors import GridcadeError
from gridcade._core.files import StrPath
from gridcade._core.options import check_whole
from gridcade.envs._grid import Grid, GridEnv, Step, way_of
from gridcade.sokoban import Collection, load_collection
from gridcade.sokoban._facade import refusal

_GOAL, _BOX, _PLAYER, _WALL = 1, 2, 4, 6


class SokobanEnv(GridEnv):
    """Each episode is a random level of `levels`, or `options={"level": index}` at the reset.

    Smaller levels are padded with wall. A square is 0 for floor, plus 1 for a goal, plus 2 for a
    box or 4 for the player; a wall is 6.
    """

    _LEGEND: ClassVar = {
        " ": "#242c3c",
        ".": "#d05a50",
        "$": "#e0a458",
        "*": "#5fd068",
        "@": "#4d9fff",
        "+": "#b48cff",
        "#": "#737f95",
    }

    def __init__(
        self,
        levels: Collection | StrPath | None = None,
        *,
        max_steps: int = 120,
        step_reward: float = -0.1,
        goal_reward: float = 1.0,
        win_reward: float = 10.0,
        render_mode: str | None = None,
    ) -> None:
        check_whole("max_steps", max_steps, 1, 10**9)
        self._levels = levels if isinstance(levels, Collection) else load_collection(levels)
        self._playable = [index for index, level in enumerate(self._levels) if not level.error]
        if not self._playable:
            raise GridcadeError("none of the levels can be played")
        playable = [self._levels[index] for index in self._playable]
        self._width = max(level.width for level in playable)
        super().__init__(self._width, max(level.height for level in playable), render_mode)
        self._max_steps, self._rewards = max_steps, (step_reward, goal_reward, win_reward)
        self._starts: dict[int, tuple[bytes, int, int]] = {}
        cells = range(len(self._cells))
        # A level that is not enclosed ends at the edge, where there is no next cell.
        self._next = [
            [cell - self._width if cell >= self._width else -1 for cell in cells],
            [cell + 1 if (cell + 1) % self._width else -1 for cell in cells],
            [cell + self._width if cell + self._width in cells else -1 for cell in cells],
            [cell - 1 if cell % self._width else -1 for cell in cells],
        ]
        self._player, self._astray, self._steps = -1, 0, 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Grid, dict[str, Any]]:
        super().reset(seed=seed)
        index = (options or {}).get("level")
        if index is None:
            index = self._playable[self.np_random.integers(len(self._playable))]
        index = int(index) if isinstance(index, np.integer) else index
        check_whole("level", index, 0, len(self._levels) - 1)
        if index not in self._starts:
            self._starts[index] = self._start(index)
        self._cells[:], self._player, self._astray = self._starts[index]
        self._steps = 0
        return self._observe(), {"level": index}

    def step(self, action: Any) -> Step:
        if self._player < 0:
            raise ResetNeeded("call reset before step")
        cells, way = self._cells, self._next[way_of(action)]
        reward, goal_reward, win_reward = self._rewards
        ahead, is_won = way[self._player], False
        if ahead >= 0 and cells[ahead] & ~_GOAL == _BOX:
            beyond = way[ahead]
            if beyond >= 0 and cells[beyond] <= _GOAL:
                gain = cells[beyond] - (cells[ahead] & _GOAL)
                cells[ahead] -= _BOX
                cells[beyond] += _BOX
                self._astray -= gain
                is_won = self._astray == 0
                reward += gain * goal_reward + (win_reward if is_won else 0.0)
        if ahead >= 0 and cells[ahead] <= _GOAL:
            cells[self._player] -= _PLAYER
            cells[ahead] += _PLAYER
            self._player = ahead
        self._steps += 1
        return self._observe(), reward, is_won, self._steps >= self._max_steps and not is_won, {}

    def _start(self, index: int) -> tuple[bytes, int, int]:
        level, codes = self._levels[index], list(self._LEGEND)
        if level.error:
            raise refusal(level)
        cells = bytearray([_WALL]) * len(self._cells)
        for x, y in level.floor:
            cells[y * self._width + x] = codes.index(level.rows[y][x : x + 1] or " ")
        return bytes(cells), level.player.y * self._width + level.player.x, cells.count(_BOX)
