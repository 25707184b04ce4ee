"""What simulate and tournament share: telling bots apart, and a run in which no game ended."""

from collections.abc import Sequence
from pathlib import Path

from gridcade._cli.common import say
from gridcade._core.language import tr


def _is_file(name: str) -> bool:
    return ".py" in name and "://" not in name


def told_apart(names: Sequence[str]) -> list[str]:
    """Names for replays, which show just a file's stem, and so "bot" for v1/bot.py and v2/bot.py.

    Where stems are alike, each gets its function or else its folder in front: v1-bot.py.
    """
    from gridcade._games.snake.seats import without_folder

    def renamed(name: str) -> str:
        stem = without_folder(name)
        alike = {other for other in names if without_folder(other) == stem}
        if len(alike) == 1 or not _is_file(name):
            return name
        file, _, function = name.rpartition(".py")
        shares_file = sum(other.rpartition(".py")[0] == file for other in alike) > 1
        mark = function.removeprefix(":") if shares_file else Path(file).parent.name
        return f"{mark}-{Path(file).name}.py" if mark else name

    return list(map(renamed, names))


def explain_no_games(names: Sequence[str], move_limit: int | None) -> None:
    """After Ctrl-C. An endless loop is the likely reason, if a user's file has no limit."""
    if move_limit is None and any(map(_is_file, names)):
        line = tr("no game had ended; if a bot is stuck, --move-limit MS stops it")
        say(f"gridcade: {line}", err=True)
