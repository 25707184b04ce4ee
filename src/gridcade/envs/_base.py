"""The base class and argument checks of the reinforcement learning (Gymnasium) environments."""

import math
import traceback
import warnings
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.options import check_choice, check_flag
from gridcade.envs._observer import Observation, Observer

Info = dict[str, Any]
Step = tuple[Observation, float, bool, bool, Info]
Mask = NDArray[np.bool_]
METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 10}


class GridEnv(gymnasium.Env[Observation, np.int64]):
    """The base class of SnakeEnv and SokobanEnv. Actions 0 to 3 are up, right, down and left."""

    metadata = METADATA

    def __init__(self, observer: Observer, action_mask: bool, render_mode: str | None) -> None:
        check_mask_and_render_mode(action_mask, render_mode)
        _warn_of_a_slow_batch()
        self.metadata = dict(self.metadata)  # Some releases of Gymnasium write into it.
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(4)
        self.observation_space = observer.space()
        self.planes = observer.planes  # The names of an observation's channels, in order.
        self._observer, self._has_mask = observer, action_mask


def _warn_of_a_slow_batch() -> None:
    """Warns if the caller is SB3's `make_vec_env`, which never asks for a compiled batch."""
    callers = (frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(None))
    if "stable_baselines3.common.env_util" in callers:
        warnings.warn(
            "Stable-Baselines3's make_vec_env steps these games one at a time; "
            "for a compiled batch, call gridcade.envs.make_vec_env in its place",
            stacklevel=1,  # So that it is shown once, and not for each game.
        )


def check_mask_and_render_mode(action_mask: bool, render_mode: str | None) -> None:
    """Raise an error if the `action_mask` or `render_mode` option is invalid."""
    check_flag("action_mask", action_mask)
    if render_mode is not None:
        check_choice("render_mode", render_mode, METADATA["render_modes"])


def mask_of(useful: Sequence[bool]) -> Mask:
    """The action mask. An agent has to act, so where no action is useful all are allowed."""
    return np.array(useful) if any(useful) else np.ones(4, np.bool_)


def read_action(action: Any) -> int:
    """Convert an agent's action to a direction's number, from 0 to 3, or raise an error."""
    try:
        way = int(action)
    except (TypeError, ValueError, OverflowError):
        raise bad_action(action) from None
    if not 0 <= way <= 3:
        raise bad_action(action)
    if way != action:
        warn_of_rounding(action, way)
    return way


def bad_action(action: object) -> GridcadeError:
    return GridcadeError(f"an action is 0, 1, 2 or 3, not {quote(action)}")


def warn_of_rounding(action: object, way: int) -> None:
    warning = f"the action {quote(action)} is not a whole number, and was taken as {way}"
    warnings.warn(warning, stacklevel=4)


def warn_of_unknown_options(options: Mapping[str, Any] | None, known: Collection[str]) -> None:
    for name in options or ():
        if name not in known:
            advice = f"reset takes {' and '.join(map(repr, known)) or 'none'}"
            warnings.warn(f"the option {quote(name)} was ignored; {advice}", stacklevel=3)


def warn_of_step_after_end() -> None:
    warnings.warn("the episode has terminated; call reset before the next step", stacklevel=3)


def check_rewards(rewards: Mapping[str, object]) -> None:
    for name, reward in rewards.items():
        if not _is_number(reward):
            raise GridcadeError(f"{name} must be a number, not {quote(reward)}")


def _is_number(value: Any) -> bool:
    try:
        return not math.isnan(value)
    except TypeError:
        return False
