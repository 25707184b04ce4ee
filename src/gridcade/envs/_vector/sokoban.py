"""A vector environment that steps many games of Sokoban at once."""

from typing import Any

import numpy as np

from gridcade._core.errors import GridcadeError, quote
from gridcade.envs._base import Info, Mask
from gridcade.envs._sokoban import SokobanEnv
from gridcade.envs._vector.base import Array, BatchEnv, BatchOptions
from gridcade.envs._vector.kernel import BOX, SokobanBatch


class SokobanVectorEnv(BatchEnv):
    """A vector environment of many games of Sokoban, with the options of `SokobanEnv`."""

    _RESET_OPTIONS = ("level", "reset_mask")

    def __init__(self, num_envs: int = 1, **options: Any) -> None:
        batch = BatchOptions(num_envs, **options)
        single = SokobanEnv(**batch.others)
        super().__init__(single, batch)
        self._pool = pool = single._pool
        self._max_steps, self._rewards = single._max_steps, single._rewards
        self._drawn = np.array(pool.drawn)
        grids = np.zeros((len(pool.levels), pool.width * pool.height), np.uint8)
        players, astray = np.zeros((2, len(pool.levels)), np.int32)
        for index, level in enumerate(pool.levels):
            if not level.error:
                cells, players[index] = pool.start(index)
                grids[index], astray[index] = cells, cells.count(BOX)
        self._arrays |= {"start_cells": grids, "start_players": players, "start_astray": astray}
        self._arrays["exits"] = np.array(single._next, np.int32).T.copy()
        self._add_arrays(np.int32, "players", "astray")
        self._add_arrays(np.int64, "level")
        self._start_kernel()

    def _new_kernel(self, arrays: dict[str, memoryview]) -> SokobanBatch:
        return SokobanBatch(arrays, self._refill, self._most_steps, self._max_steps, self._rewards)

    def _draw(self, generator: np.random.Generator, count: int) -> Array:
        return self._drawn[generator.integers(len(self._drawn), size=count)]

    def _chosen_draws(self, options: dict[str, Any]) -> Array:
        level = options.get("level")
        if level is None:
            return super()._chosen_draws(options)
        if np.ndim(level) == 0:
            return np.full(self.num_envs, self._pool.checked(level))
        if len(level) != self.num_envs:
            wanted = f"a whole number or a list of {self.num_envs}"
            raise GridcadeError(f"level must be {wanted}, not {quote(level)}")
        return np.array([-1 if index is None else self._pool.checked(index) for index in level])

    def _own_infos(self, chosen: Mask | None) -> Info:
        restarted = self._arrays["restarted"]
        return self._info("level", self._arrays["level"], restarted) if restarted.any() else {}
