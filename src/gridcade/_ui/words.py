"""Who played a game and when, in words, for screens and commands alike."""

import time
from datetime import datetime

from gridcade._core.language import tr
from gridcade._store.replay_file import Stored


def player(replay: Stored) -> str:
    return tr("{player} (assisted)", player=replay.player) if replay.assisted else replay.player


def local_time(when: str | float) -> str:
    """An imported date may be any text, and is then shown as it is."""
    try:
        seconds = datetime.fromisoformat(when).timestamp() if isinstance(when, str) else when
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
    except (ValueError, OverflowError, OSError):
        return " ".join(str(when).split())[:16]
