"""A line of text on a screen, and the wording of speeds, players and dates."""

from __future__ import annotations

import time
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from gridcade._core.language import tr

if TYPE_CHECKING:
    from gridcade._store.replay_file import Stored


class Text(NamedTuple):
    """A line or a paragraph. Its `tone` chooses its colour from the theme."""

    text: str
    tone: str = "plain"  # plain, quiet, good or bad


def speed_text(speed: float) -> str:
    return tr("{speed:g} moves/s", speed=speed) if speed else tr("turn-based")


def player(replay: Stored) -> str:
    return tr("{player} (assisted)", player=replay.player) if replay.assisted else replay.player


def local_time(when: str | float) -> str:
    """Format an ISO date or a Unix time as local time. Other text is shown as it is."""
    try:
        seconds = datetime.fromisoformat(when).timestamp() if isinstance(when, str) else when
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
    except (ValueError, OverflowError, OSError):
        return " ".join(str(when).split())[:16]
