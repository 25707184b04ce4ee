"""What both environments share: four moves, a grid of small numbers, and ways to show it."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from gridcade._core.options import check_choice, check_flag
from gridcade.envs._observer import Observation, Observer

Info = dict[str, Any]
Step = tuple[Observation, float, bool, bool, Info]
Mask = NDArray[np.bool_]
METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 10}


class GridEnv(gymnasium.Env[Observation, np.int64]):
    """The actions 0 to 3 are up, right, down and left."""

    metadata = METADATA

    def __init__(self, observer: Observer, action_mask: bool, render_mode: str | None) -> None:
        check_shown(action_mask, render_mode)
        self.metadata = dict(self.metadata)  # Some releases of Gymnasium write into it.
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(4)
        self.observation_space = observer.space()
        self.planes = observer.planes  # Their names, in order.
        self._observer, self._has_mask = observer, action_mask


def check_shown(action_mask: bool, render_mode: str | None) -> None:
    check_flag("action_mask", action_mask)
    if render_mode is not None:
        check_choice("render_mode", render_mode, METADATA["render_modes"])


def mask_of(useful: Sequence[bool]) -> Mask:
    """An agent has to do something, so where no action is of use all are allowed."""
    return np.array(useful) if any(useful) else np.ones(4, np.bool_)
