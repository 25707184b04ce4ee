"""The slow vector environment, for rules that the compiled one cannot play."""

from copy import deepcopy
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import TimeLimit

from gridcade._core.options import as_plain
from gridcade.envs._base import Mask
from gridcade.envs._snake import SnakeEnv
from gridcade.envs._vector.base import check_batch, step_limit


class UncompiledBatch(SyncVectorEnv):
    """A vector environment that steps single ones in turn.

    It offers what a compiled batch does, so that a change of rules breaks no script.
    """

    def __init__(
        self,
        single: SnakeEnv,
        num_envs: int,
        max_episode_steps: int | None,
        autoreset_mode: AutoresetMode | str,
        copy: bool,
    ) -> None:
        check_batch(num_envs, autoreset_mode, copy)
        # Gymnasium keeps the makers, and those of its own make_vec cannot be pickled.
        maker = partial(_another, single, step_limit(max_episode_steps))
        super().__init__([maker] * as_plain(num_envs), copy=copy, autoreset_mode=autoreset_mode)
        self.planes = single.planes

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> Any:
        # Gymnasium takes NumPy's integers for lists, and removes `reset_mask` from what it gets.
        return super().reset(seed=as_plain(seed), options=options and dict(options))

    def action_masks(self) -> Mask:
        """The action masks, with a row for each game."""
        return np.array(self.call("action_masks"))


def _another(single: SnakeEnv, max_episode_steps: int | None) -> gymnasium.Env[Any, Any]:
    """Copies an environment, but shares its opponents, so all use their latest weights."""
    env = deepcopy(single, {id(single._setup): single._setup})
    return env if max_episode_steps is None else TimeLimit(env, max_episode_steps)
