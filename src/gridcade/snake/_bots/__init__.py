"""Snakes that steer themselves: the built-in bots, and users' own, and games between them.

It may import `_core` and Snake's rules. A bot decides from a `View` alone, and never draws from the
game's random numbers. The kernel is loaded on first use, to keep importing the library quick.
"""

import os
import re
import sys

from gridcade._core.errors import GridcadeError, unknown
from gridcade._core.language import later, tr
from gridcade.snake._bots.bot import Bot

STRENGTHS = (later("easy"), later("medium"), later("hard"))
NAMES = (*STRENGTHS, later("perfect"))
LONGEST_MOVE_LIMIT = 3_600_000  # In milliseconds.
MOST_BOTS = 64  # In a tournament.


def stop_processes() -> None:
    """Ends this thread's bots now, and not only when the program does."""
    if process := sys.modules.get("gridcade.snake._bots.process"):  # Else there can be none.
        process.stop_processes()


def make_bot(name: str, move_limit: int | None = None, quiet: bool = False) -> Bot:
    """A new bot for one game: a built-in one, FILE.py:FUNCTION, or a server's address.

    A user's bot has `move_limit` milliseconds for a move. If `quiet`, what it prints is dropped.
    """
    if name in STRENGTHS:
        from gridcade.snake._bots.opponents import Opponent

        return Opponent(name)
    if name == "perfect":
        from gridcade.snake._bots.autopilot import Autopilot

        return Autopilot()
    from gridcade.snake._bots.separate import FileBot, ServerBot

    if name.lower().startswith(("http://", "https://")):
        return ServerBot(name, move_limit, quiet)
    if meant := _meant_by(name):
        raise GridcadeError(tr("did you mean {nearest!r}?", nearest=meant), name)
    if name.endswith(".py") or name.rpartition(":")[0]:
        return FileBot(name, move_limit, quiet)
    raise GridcadeError(unknown(later("bot"), name, [*NAMES, "FILE.py:FUNCTION", "URL"]))


def _meant_by(name: str) -> str:
    """For an address without its http:// or a file without its .py, the whole. Else it is empty."""
    if re.fullmatch(r"[\w.-]+(?<!\.py):\d+(/.*)?", name):
        return f"http://{name}"
    file, colon, function = name.rpartition(":")
    for stem, rest in ((name, ""), (file, colon + function)):
        if not stem.endswith(".py") and os.path.isfile(f"{stem}.py"):  # noqa: PTH113 (it never raises)
            return f"{stem}.py{rest}"
    return ""
