"""The adapter from a batch of games to the vector environments of Stable-Baselines3.

SB3 has an interface of its own, in which a game restarts in the step that ends it, one flag says
that it has ended, and each game has its own `info`.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.files import StrPath
from gridcade._core.options import as_plain, check_choice
from gridcade.envs._base import Info
from gridcade.envs._vector.base import Array

Indices = int | Iterable[int] | None
# For each environment's name, the one that gives a compiled batch of it.
_BATCHES = {
    "gridcade/Snake-v0": "gridcade/SnakeFast-v0",
    "gridcade/SnakeFast-v0": "gridcade/SnakeFast-v0",
    "gridcade/Sokoban-v0": "gridcade/SokobanFast-v0",
    "gridcade/SokobanFast-v0": "gridcade/SokobanFast-v0",
    "gridcade/SokobanSolvable-v0": "gridcade/SokobanSolvable-v0",
}
_SHARED = ("render_mode", "metadata", "planes", "spec")  # The same for every game.
_METHODS = ("action_masks", "render")  # Each gives a result for every game.
_SINGLES = "for single environments, use Stable-Baselines3's own make_vec_env"


def monitored_batch(
    name: str,
    games: int,
    seed: int | None,
    monitor_dir: StrPath | None,
    options: dict[str, Any],
    monitor_options: dict[str, Any],
) -> Any:
    """A seeded batch for Stable-Baselines3, which keeps its episodes' statistics."""
    check_choice("env_id", name, list(_BATCHES))
    # The adapter depends on the last two, so they are not the user's to choose.
    options = {"render_mode": "rgb_array", **options}
    options |= {"autoreset_mode": AutoresetMode.SAME_STEP, "copy": True}
    envs = BatchAdapter(gymnasium.make_vec(_BATCHES[name], games, **options))
    envs.seed(seed)
    if seed is not None:
        envs.action_space.seed(as_plain(seed))
    log = None if monitor_dir is None else str(Path(monitor_dir, "0"))
    return VecMonitor(envs, log, **monitor_options)


class BatchAdapter(VecEnv):  # type: ignore[misc]  # SB3 is optional, so it has no types here.
    """A batch of games as a `VecEnv`, with the results of `DummyVecEnv` over single ones."""

    def __init__(self, batch: Any) -> None:
        self.batch = batch
        super().__init__(batch.num_envs, batch.single_observation_space, batch.single_action_space)
        self.metadata, self.spec = batch.metadata, batch.spec
        self._next_seeds: Sequence[int | None] | None = None
        self._next_options: list[Info] = []

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        seeds: Sequence[int | None] = super().seed(seed)
        self._next_seeds = seeds
        return seeds

    def set_options(self, options: list[Info] | Info | None = None) -> None:
        each = options if isinstance(options, list) else [options or {}] * self.num_envs
        self._next_options = [dict(own) for own in each]

    def reset(self) -> Any:
        names = {name for own in self._next_options for name in own}
        options = {name: [own.get(name) for own in self._next_options] for name in names}
        observations, infos = self.batch.reset(seed=self._next_seeds, options=options)
        self._next_seeds, self._next_options = None, []
        self.reset_infos = self._by_game(infos)
        return observations

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[Info]]:
        observations, rewards, terminated, truncated, batched = self.batch.step(self._actions)
        last_observations, last_infos = batched.pop("final_obs", ()), batched.pop("final_info", {})
        infos, dones = self._by_game(batched), terminated | truncated
        finals = self._by_game(last_infos) if dones.any() else []
        for game in np.flatnonzero(dones).tolist():
            self.reset_infos[game], infos[game] = infos[game], finals[game]
            infos[game]["terminal_observation"] = last_observations[game]
        for info, was_cut in zip(infos, (truncated & ~terminated).tolist(), strict=True):
            info["TimeLimit.truncated"] = was_cut
        return observations, rewards.astype(np.float32), dones, infos

    def close(self) -> None:
        self.batch.close()

    def get_images(self) -> list[Any]:
        return list(self.batch.render())

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        if attr_name in _METHODS:
            return [_method_of(self.batch, attr_name, game) for game in self._games(indices)]
        if attr_name in ("observation_space", "action_space"):
            attr_name = f"single_{attr_name}"
        elif attr_name not in _SHARED:
            raise AttributeError(f"a batch's games have no {quote(attr_name)}; {_SINGLES}")
        return [getattr(self.batch, attr_name)] * len(self._games(indices))

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        raise GridcadeError(f"a batch's games have no {quote(attr_name)} to set; {_SINGLES}")

    def env_method(self, method_name: str, *_: Any, indices: Indices = None) -> list[Any]:
        if method_name not in _METHODS:
            raise AttributeError(f"a batch's games have no {quote(method_name)}; {_SINGLES}")
        results = getattr(self.batch, method_name)()
        return [results[game] for game in self._games(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False] * len(self._games(indices))

    def _games(self, indices: Indices) -> list[int]:
        if indices is None:
            return list(range(self.num_envs))
        return list(indices) if isinstance(indices, Iterable) else [indices]

    def _by_game(self, batched: Info) -> list[Info]:
        """Splits Gymnasium's arrays of infos, of which `_name` tells the games that have `name`."""
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        for name, array in batched.items():
            if not name.startswith("_"):
                values = array.tolist() if array.ndim == 1 else array
                for game in np.flatnonzero(batched[f"_{name}"]).tolist():
                    infos[game][name] = values[game]
        return infos


def _method_of(batch: Any, name: str, game: int) -> Any:
    return lambda: getattr(batch, name)()[game]
