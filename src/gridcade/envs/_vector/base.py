"""Gymnasium's vector interface over a kernel, with the results of `SyncVectorEnv`."""

import sys
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import DTypeLike, NDArray

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.options import as_plain, check_choice, check_flag, check_whole
from gridcade.envs._base import (
    GridEnv,
    Info,
    Mask,
    bad_action,
    warn_of_rounding,
    warn_of_unknown_options,
)
from gridcade.envs._observer import Grid, Observation, flat
from gridcade.envs._vector.kernel import Batch

Array = NDArray[Any]
_MOST_GAMES = 1 << 20
# A call to NumPy's generator costs as much as hundreds of steps, so it draws for many episodes.
_DRAWS_AT_ONCE = 256


class BatchOptions:
    """Gymnasium's options for a vector environment, checked. A batch has no checker to disable."""

    def __init__(
        self,
        num_envs: int,
        *,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        disable_env_checker: bool | None = None,
        **others: Any,
    ) -> None:
        check_whole("num_envs", num_envs := as_plain(num_envs), 1, _MOST_GAMES)
        if not isinstance(autoreset_mode, AutoresetMode):
            check_choice("autoreset_mode", autoreset_mode, [mode.value for mode in AutoresetMode])
        check_flag("copy", copy)
        limit = as_plain(max_episode_steps)
        self.step_limit = None if limit == -1 else limit  # As in `gymnasium.make`, -1 is no limit.
        if self.step_limit is not None:
            check_whole("max_episode_steps", limit, 1, sys.maxsize)
        self.num_envs, self.copy = num_envs, copy
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.others = others  # Those of each single environment.


class BatchType(type):
    """The type of the batches' classes, whose printed form says how to use Stable-Baselines3.

    SB3 refuses any Gymnasium batch, and prints its class in an error that is about OpenAI Gym.
    """

    def __repr__(cls) -> str:
        advice = "for Stable-Baselines3, make it with gridcade.envs.make_vec_env"
        return f"<class {cls.__name__!r}, a Gymnasium batch: {advice}>"


class BatchEnv(VectorEnv[Observation, Array, Array], metaclass=BatchType):
    """The base of the vector environments that step all their games in compiled code.

    `single` is one environment with the same options, which it has checked.
    """

    _RESET_OPTIONS: ClassVar[tuple[str, ...]] = ("reset_mask",)

    def __init__(self, single: GridEnv, batch: BatchOptions) -> None:
        self.num_envs = num_envs = batch.num_envs
        self.autoreset_mode = batch.autoreset_mode
        self._most_steps = batch.step_limit or sys.maxsize
        self.metadata = {**single.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode, self.planes = single.render_mode, single.planes
        self.single_action_space = single.action_space
        self.single_observation_space = single.observation_space
        self.action_space = batch_space(single.action_space, num_envs)
        self.observation_space = batch_space(single.observation_space, num_envs)
        self._observer, self._has_mask = single._observer, single._has_mask
        self._lends_cells = not batch.copy and self._observer.is_bare
        # By game: its random numbers, and the seed that they started from.
        self._generators: dict[int, tuple[np.random.Generator, int]] = {}
        self._has_started = False
        self._arrays: dict[str, Array] = {
            "cells": np.zeros((num_envs, *self._observer.field[::-1]), np.uint8),
            "draws": np.zeros((num_envs, _DRAWS_AT_ONCE), np.int64),
        }
        self._add_arrays(np.float64, "rewards")
        self._add_arrays(np.int64, "steps", "draws_left")
        self._add_arrays(np.bool_, "terminated", "truncated", "restarted")
        self._all = np.ones(num_envs, np.bool_)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_kernel"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start_kernel()

    @property  # type: ignore[misc]  # As in SyncVectorEnv, it cannot be set.
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """Each game's generator, which has drawn for many episodes ahead."""
        return tuple(generator for generator, _ in self._seeded())

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """Each game's seed."""
        return tuple(seed for _, seed in self._seeded())

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Resets all games, or those in `reset_mask`. One seed means seed, seed + 1 and so on."""
        warn_of_unknown_options(options, self._RESET_OPTIONS)
        options = options or {}
        chosen = np.ascontiguousarray(options.get("reset_mask", self._all))
        if chosen.shape != self._all.shape or chosen.dtype != np.bool_:
            raise GridcadeError(f"reset_mask must be an array of {self.num_envs} booleans")
        if not self._has_started and not chosen.all():
            raise ResetNeeded("the first reset must be of every environment")
        draws, seeds = self._chosen_draws(options), self._seeds(as_plain(seed))
        fresh = {
            game: seeding.np_random(as_plain(seeds[game]))
            for game in np.flatnonzero(chosen).tolist()
            if seeds[game] is not None or game not in self._generators
        }
        self._generators |= fresh
        self._has_started = True
        self._arrays["draws_left"][list(fresh)] = 0
        for game in fresh:
            if (first := self._first_draw(as_plain(seeds[game]))) is not None:
                self._arrays["draws"][game, -1], self._arrays["draws_left"][game] = first, 1
        # The kernel takes one draw a call, and each call marks only its own games as restarted.
        for draw in np.unique(draws[chosen]).tolist():
            self._kernel.restart(flat(chosen & (draws == draw)), draw)
        self._arrays["restarted"][:] = chosen
        return self._observe(), self._infos(chosen)

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, Info]:
        if not self._has_started:
            raise ResetNeeded("call reset first")
        if self.autoreset_mode is AutoresetMode.DISABLED and self._ended().any():
            raise ResetNeeded("reset the episodes that have ended, with the option reset_mask")
        self._kernel.step(self._ways(actions))
        rewards, terminated = self._arrays["rewards"].copy(), self._arrays["terminated"].copy()
        truncated, finals = self._arrays["truncated"].copy(), {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (ended := self._ended()).any():
            finals = self._finals(ended)
            self._kernel.restart(flat(ended), -1)
        return self._observe(), rewards, terminated, truncated, self._infos() | finals

    def action_masks(self) -> Mask:
        """The action masks, with a row for each game."""
        if not self._has_started:
            raise ResetNeeded("call reset first")
        masks = np.empty((self.num_envs, 4), np.bool_)
        self._kernel.write_masks(flat(masks))
        return masks

    def render(self) -> tuple[Any, ...]:
        return tuple(
            self._observer.render(grid, self.render_mode) for grid in self._arrays["cells"]
        )

    def _new_kernel(self, arrays: dict[str, memoryview]) -> Batch:
        raise NotImplementedError

    def _draw(self, generator: np.random.Generator, count: int) -> Array:
        """The random numbers that a single environment would draw at its next `count` resets."""
        raise NotImplementedError

    def _first_draw(self, seed: int | None) -> int | None:
        """What a reset with this seed uses in place of a random draw, if anything."""
        return None

    def _own_infos(self, chosen: Mask | None) -> Info:
        raise NotImplementedError

    def _chosen_draws(self, options: dict[str, Any]) -> Array:
        """For each game, what the options of a reset put in place of a random draw, or -1."""
        return np.full(self.num_envs, -1)

    def _observation_of(self, cells: Grid) -> Observation:
        return self._observer.observe(cells)

    def _add_arrays(self, kind: DTypeLike, *names: str) -> None:
        self._arrays |= {name: np.zeros(self.num_envs, kind) for name in names}

    def _start_kernel(self) -> None:
        self._kernel = self._new_kernel({name: flat(each) for name, each in self._arrays.items()})

    def _seeded(self) -> list[tuple[np.random.Generator, int]]:
        """Each game's generator and seed. As in Gymnasium, unseeded games get random ones."""
        if not self._generators:
            self._generators = {game: seeding.np_random() for game in range(self.num_envs)}
        return [self._generators[game] for game in range(self.num_envs)]

    def _refill(self, game: int) -> None:
        self._arrays["draws"][game] = self._draw(self._generators[game][0], _DRAWS_AT_ONCE)

    def _seeds(self, seed: Any) -> Sequence[Any]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int):
            return range(seed, seed + self.num_envs)
        if np.shape(seed) != self._all.shape:
            wanted = f"a whole number or a list of {self.num_envs}"
            raise GridcadeError(f"seed must be {wanted}, not {quote(seed)}")
        return list(seed)

    def _ways(self, actions: Any) -> memoryview:
        """Checks all the actions before any is played, and returns them as 64-bit integers."""
        given = np.asarray(actions)
        if given.shape != self._all.shape:
            raise GridcadeError(f"step takes {self.num_envs} numbers, not the shape {given.shape}")
        if given.dtype.kind not in "biuf":
            raise GridcadeError(f"step takes {self.num_envs} numbers, not {quote(actions)}")
        if given.dtype.kind == "f" and not (is_finite := np.isfinite(given)).all():
            raise bad_action(given[~is_finite][0].item())
        ways = np.ascontiguousarray(given, np.int64)
        if (game := self._kernel.first_bad(ways.data)) >= 0:
            raise bad_action(given[game].item())
        if given.dtype.kind == "f":
            for game in np.flatnonzero(ways != given)[:1].tolist():
                warn_of_rounding(given[game].item(), ways[game])
        return ways.data

    def _ended(self) -> Mask:
        return self._arrays["terminated"] | self._arrays["truncated"]

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        cells = self._arrays["cells"]
        return cells if self._lends_cells else self._observation_of(cells)

    def _infos(self, chosen: Mask | None = None) -> Info:
        """The `infos` dictionary for the chosen games, or for all."""
        infos = self._own_infos(chosen)
        if self._has_mask:
            infos |= self._info("action_mask", self.action_masks().view(np.int8), chosen)
        return infos

    def _info(self, name: str, values: Array, chosen: Mask | None) -> Info:
        """Batches one info: zero for a game that has none, and a mask `_name` of the others."""
        if chosen is None:
            return {name: values.copy(), f"_{name}": self._all.copy()}
        kept = np.where(chosen, values.T, values.dtype.type(0)).T
        return {name: kept, f"_{name}": chosen.copy()}

    def _finals(self, ended: Mask) -> Info:
        observations = np.full(self.num_envs, None, object)
        last = self._observation_of(self._arrays["cells"])[ended]
        observations[ended] = np.fromiter(last, object, len(last))
        return {
            "final_obs": observations,
            "_final_obs": ended.copy(),
            "final_info": self._infos(ended),
            "_final_info": ended.copy(),
        }
