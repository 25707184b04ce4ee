"""Bots: the built-in ones, users' own, and `make_bot`, which makes either from its name.

It may import `_core` and Snake's rules. A bot decides from a `View` alone, and never draws from the
game's random numbers. The kernel is loaded on first use, to keep importing the library quick.
"""

import os
import re
import sys

from gridcade._core.errors import GridcadeError, unknown
from gridcade._core.language import later, tr
from gridcade.snake._bots.bot import Bot, BotError

STRENGTHS = (later("easy"), later("medium"), later("hard"), later("expert"))
NAMES = (*STRENGTHS, later("perfect"))
LONGEST_MOVE_LIMIT = 3_600_000  # In milliseconds.
FILE_MOVE_LIMIT = 2000  # For a bot's file, where nobody is watching and no limit is given.
MOST_BOTS = 120  # In a tournament.


def stop_processes() -> None:
    """Stops the bot processes that this thread started, without waiting for the program to exit."""
    if process := sys.modules.get("gridcade.snake._bots.own.process"):  # Else there can be none.
        process.stop_processes()


def make_bot(name: str, move_limit: int | None = None, quiet: bool = False) -> Bot:
    """As `new_bot`, but a file is loaded at once, and it is an error if it cannot be."""
    bot = new_bot(name, move_limit, quiet)
    if name not in NAMES and not _is_address(name):
        try:
            bot.check()
        except BotError as fault:
            file = name if name.endswith(".py") else name.rpartition(":")[0]
            error = GridcadeError(str(fault), file)
            for note in filter(None, (bot.printed, fault.traceback)):
                error.add_note(note)
            raise error from None
    return bot


def limit_in_a_run(name: str, move_limit: int | None) -> int | None:
    """The time limit for a move in headless games, where a bot file gets one by default."""
    return FILE_MOVE_LIMIT if move_limit is None and not _is_address(name) else move_limit


def new_bot(name: str, move_limit: int | None, quiet: bool) -> Bot:
    """A new bot for one game: a built-in one, FILE.py:FUNCTION, or a server's address.

    A user's bot has `move_limit` milliseconds for a move. With 0 it has no limit, and with None
    only a server has one. If `quiet`, what it prints is not shown.
    """
    if name == "expert":
        from gridcade.snake._bots.expert.bot import Expert

        return Expert()
    if name in STRENGTHS:
        from gridcade.snake._bots.opponents import Opponent

        return Opponent(name)
    if name == "perfect":
        from gridcade.snake._bots.autopilot import Autopilot

        return Autopilot()
    from gridcade.snake._bots.own.bots import FileBot, ServerBot

    if _is_address(name):
        return ServerBot(name, move_limit, quiet)
    if meant := _meant_by(name):
        raise GridcadeError(tr("did you mean {nearest!r}?", nearest=meant), name)
    if name.endswith(".py") or name.rpartition(":")[0]:
        return FileBot(name, move_limit, quiet)
    raise GridcadeError(unknown(later("bot"), name, [*NAMES, "FILE.py:FUNCTION", "URL"]))


def _is_address(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def _meant_by(name: str) -> str:
    """The name with a forgotten http:// or .py added, or "" if neither seems to be missing."""
    if re.fullmatch(r"[\w.-]+(?<!\.py):\d+(/.*)?", name):
        return f"http://{name}"
    file, colon, function = name.rpartition(":")
    for stem, rest in ((name, ""), (file, colon + function)):
        if not stem.endswith(".py") and os.path.isfile(f"{stem}.py"):  # noqa: PTH113 (it never raises)
            return f"{stem}.py{rest}"
    return ""
