"""Users' bots, each in a process of its own: a Python file, or the client of a server."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade.snake._bots.bot import Bot, BotError, overrun
from gridcade.snake._bots.process import process_for
from gridcade.snake._view import View

_SERVER_LIMIT = 500  # Milliseconds for a move, as in Battlesnake.
_WAKING_LIMIT = 2000  # At least this for the other requests, as a server may have been asleep.


class SeparateBot(Bot):
    is_separate = True

    def __init__(self, name: str, move_limit: int | None, quiet: bool, *load: str) -> None:
        self._made_from = name, move_limit, quiet
        self._process, self._move_limit = process_for(load, quiet), move_limit
        self._given_up = threading.Event()

    def __reduce__(self) -> tuple[Any, ...]:
        """A process cannot be copied, so a copy of the bot finds one of its own."""
        return type(self), self._made_from

    def finish(self, view: View) -> None:
        self._given_up.set()

    def _move(self, view: View, *details: object) -> Direction:
        limit = self._move_limit
        answer, self.seconds = self._process.ask(view, details, limit, self._given_up)
        if isinstance(answer, BotError):
            raise answer
        if limit and self.seconds * 1000 > limit:
            raise overrun(limit)
        return Direction(answer)


class FileBot(SeparateBot):
    def __init__(self, name: str, move_limit: int | None, quiet: bool) -> None:
        file, _, function = (name, "", "choose") if name.endswith(".py") else name.rpartition(":")
        # With the name, as two ways to write one file are two bots, which share nothing.
        load = "file", str(Path(file).absolute()), function, name
        super().__init__(name, move_limit, quiet, *load)
        if self._process.has_loaded:
            return
        try:
            self._process.start(move_limit is not None, self._given_up)
        except BotError as fault:
            error = GridcadeError(str(fault), file)
            if fault.traceback:
                error.add_note(fault.traceback)
            raise error from None

    def choose(self, view: View) -> Direction:
        return self._move(view)


class ServerBot(SeparateBot):
    """The requests are made in a process too, where a server that never ends one can be cut off."""

    def __init__(self, url: str, move_limit: int | None, quiet: bool) -> None:
        _check_address(url)
        self._limit = move_limit or _SERVER_LIMIT
        super().__init__(url, self._limit, quiet, "server", url)
        self._game_id = os.urandom(16).hex()
        self._has_started = False

    def choose(self, view: View) -> Direction:
        if not self._has_started:
            self._tell(view, "", self._given_up)
            self._has_started = True
            with suppress(BotError):  # The protocol ignores this reply, and that to /end.
                self._tell(view, "start", self._given_up)
        latency = round(1000 * (self.seconds or 0))
        return self._move(view, "move", self._limit, self._game_id, self._limit, latency)

    def finish(self, view: View) -> None:
        super().finish(view)
        if self._has_started:
            self._has_started = False
            with suppress(BotError):
                self._tell(view, "end", threading.Event())

    def _tell(self, view: View, path: str, given_up: threading.Event) -> None:
        limit = max(self._limit, _WAKING_LIMIT)
        details = path, limit, self._game_id, self._limit, 0
        answer, seconds = self._process.ask(view, details, limit, given_up)
        if isinstance(answer, BotError):
            self.seconds = seconds  # Or the start of our own process would count as its move.
            raise answer


def _check_address(url: str) -> None:
    with suppress(ValueError):  # As for a port that is no number.
        parts = urlsplit(url)
        is_plain = url.isascii() and url.isprintable() and " " not in url
        if is_plain and parts.hostname and parts.port != 0 and parts.username is None:
            return
    raise GridcadeError(tr("a server's address looks like http://127.0.0.1:8000"), url)
