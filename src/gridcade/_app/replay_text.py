"""Replays and tables of scores in words, for screens and commands alike."""

import time
from datetime import datetime

from gridcade._store.replays import Replay, SnakeReplay
from gridcade.snake._rules import OPTIONS
from gridcade.snake._variant import VARIANTS, Variant, load_rules
from gridcade.sokoban._moves import counts

_RULES = set(OPTIONS) - {"width", "height", "map", "start"}


def table_name(variant: Variant, speed: float, daily: str) -> str:
    """It names whatever sets these games apart from the variant's usual ones."""
    rules = variant.rules
    parts = [f"{variant.title} {daily}".strip()]
    parts += [rules.map.title] if rules.map else []
    built_in = "arcade" if daily else variant.name
    if built_in in VARIANTS:
        usual = load_rules(built_in)
        if (rules.width, rules.height) != (usual.width, usual.height):
            parts.append(f"{rules.width}x{rules.height}")
        changed = {key for key in _RULES if getattr(rules, key) != getattr(usual, key)}
        parts += (
            ["reverse forgiven"]
            if changed == {"reverse_key"}
            else ["changed rules"] * bool(changed)
        )
    return ", ".join([*parts, f"speed {speed:g}"])


def name(replay: Replay) -> str:
    if isinstance(replay, SnakeReplay):
        return table_name(replay.variant, replay.speed, replay.daily)
    return f"Sokoban: {replay.level.title}" if replay.level.title else "Sokoban"


def result(replay: Replay) -> str:
    if isinstance(replay, SnakeReplay):
        return f"score {replay.score}, length {replay.length}, {len(replay.moves)} moves"
    return counts(len(replay.moves), replay.pushes)


def player(replay: Replay) -> str:
    return replay.player + " (assisted)" * replay.assisted


def local_time(when: str | float) -> str:
    try:
        seconds = datetime.fromisoformat(when).timestamp() if isinstance(when, str) else when
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
    except (ValueError, OverflowError, OSError):
        return str(when)[:16]
