"""Replays and tables of scores in words, for screens and commands alike."""

import time
from datetime import datetime

from gridcade._core.language import tr, trn
from gridcade._store.replays import Replay, SnakeReplay
from gridcade._store.snapshots import IMPORTED
from gridcade.snake._rules import MIN_SPEED, OPTIONS
from gridcade.snake._variant import VARIANTS, Variant, load_rules
from gridcade.sokoban._moves import counts

_RULES = set(OPTIONS) - {"width", "height", "map", "start"}


def table_name(variant: Variant, speed: float, daily: str) -> str:
    """It names whatever sets these games apart from the variant's usual ones."""
    rules = variant.rules
    parts = [f"{tr(variant.title)} {daily}".strip()]
    parts += [tr(rules.map.title)] if rules.map else []
    built_in = "arcade" if daily else variant.name
    if built_in in VARIANTS:
        usual = load_rules(built_in)
        if (rules.width, rules.height) != (usual.width, usual.height):
            parts.append(f"{rules.width}x{rules.height}")
        changed = {key for key in _RULES if getattr(rules, key) != getattr(usual, key)}
        parts += (
            [tr("reverse forgiven")]
            if changed == {"reverse_key"}
            else [tr("changed rules")] * bool(changed)
        )
    return ", ".join(
        [*parts, tr("turn-based") if speed == MIN_SPEED else tr("speed {speed:g}", speed=speed)]
    )


def name(replay: Replay) -> str:
    if isinstance(replay, SnakeReplay):
        return table_name(replay.variant, replay.speed, replay.daily)
    return tr("Sokoban: {title}", title=replay.level.title) if replay.level.title else tr("Sokoban")


def result(replay: Replay) -> str:
    if isinstance(replay, SnakeReplay):
        return trn(
            "score {score}, length {length}, {count} move",
            "score {score}, length {length}, {count} moves",
            len(replay.moves),
            score=replay.score,
            length=replay.length,
        )
    return counts(len(replay.moves), replay.pushes)


def player(replay: Replay) -> str:
    return tr("{player} (assisted)", player=replay.player) if replay.assisted else replay.player


def maker(name: str, source: str, assisted: bool) -> str:
    """Who made a stored game, and how."""
    if source == IMPORTED:
        return tr("{player} (imported)", player=name or tr("Unknown"))
    return tr("{player} (assisted)", player=name) if assisted else name


def local_time(when: str | float) -> str:
    """An imported date may be any text, and is then shown as it is."""
    try:
        seconds = datetime.fromisoformat(when).timestamp() if isinstance(when, str) else when
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
    except (ValueError, OverflowError, OSError):
        return " ".join(str(when).split())[:16]
