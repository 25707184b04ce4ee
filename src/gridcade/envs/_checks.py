"""Checks on what a training script hands to an environment."""

import math
import warnings
from collections.abc import Collection, Mapping
from typing import Any

from gridcade._core.errors import GridcadeError, quote


def way_of(action: Any) -> int:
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
