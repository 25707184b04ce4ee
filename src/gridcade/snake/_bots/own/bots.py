"""Users' bots, each in a process of its own: a Python file, or the client of a server."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade.snake._bots.bot import Bot, BotError, overrun
from gridcade.snake._bots.own.process import process_for
from gridcade.snake._game import Game
from gridcade.snake._view import View

_SERVER_LIMIT = 500  # Milliseconds for a move, as in Battlesnake.
# The other requests have at least these. The first may have to wake the server, or to find it.
_GREETING_LIMIT, _NOTICE_LIMIT = 5000, 2000
_game_ids = WeakKeyDictionary[Game, str]()


class SeparateBot(Bot):
    """A bot that is asked for its moves in another process."""

    is_separate = True

    def __init__(self, name: str, move_limit: int | None, quiet: bool, *load: str) -> None:
        self._made_from = name, move_limit, quiet
        self._process, self._move_limit = process_for(load, quiet), move_limit
        self._given_up = threading.Event()

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies the bot without its process, which cannot be copied. The copy gets its own."""
        return type(self), self._made_from

    def finish(self, view: View) -> None:
        self._given_up.set()

    def _move(self, view: View, *details: object) -> Direction:
        limit = self._move_limit
        try:
            answer, self.seconds = self._process.ask(view, details, limit, self._given_up)
        finally:
            self.printed = self._process.add_printed(self.printed)
        if isinstance(answer, BotError):
            raise answer
        if limit and self.seconds * 1000 > limit:
            raise overrun(limit)
        return Direction(answer)


class FileBot(SeparateBot):
    """A function in a Python file. The file is loaded by `check`, or else for the first move."""

    def __init__(self, name: str, move_limit: int | None, quiet: bool) -> None:
        file, _, function = (name, "", "choose") if name.endswith(".py") else name.rpartition(":")
        # With the name, as two ways to write one file are two bots, which share nothing.
        load = "file", str(Path(file).absolute()), function, name
        super().__init__(name, move_limit, quiet, *load)

    def check(self, load_limit: int | None = None) -> None:
        try:
            if not self._process.has_loaded:
                self._process.start(self._move_limit, self._given_up, load_limit)
        except BotError:
            self.printed = self._process.add_printed(self.printed)
            raise

    def choose(self, view: View) -> Direction:
        return self._move(view)


class ServerBot(SeparateBot):
    """A bot that is a web server.

    The requests are made in a process too, where a server that never ends one can be cut off.
    """

    def __init__(self, url: str, move_limit: int | None, quiet: bool) -> None:
        _check_address(url)
        limit = _SERVER_LIMIT if move_limit is None else move_limit
        super().__init__(url, limit, quiet, "server", *urlsplit(url)[:2])
        self._url, self._game_id = url, os.urandom(16).hex()
        self._has_started = False

    def check(self, load_limit: int | None = None) -> None:
        self._tell(None, "/", _GREETING_LIMIT, self._given_up)

    def turn(self, game: Game, number: int) -> Direction:
        # Every seat in a game uses the id of the first.
        self._game_id = _game_ids.setdefault(game, self._game_id)
        return super().turn(game, number)

    def choose(self, view: View) -> Direction:
        if not self._has_started:
            self.check()
            self._has_started = True
            with suppress(BotError):  # The protocol ignores this reply, and that to /end.
                self._tell(view, "/start", _NOTICE_LIMIT, self._given_up)
        return self._move(view, *self._request("/move", self._move_limit))

    def finish(self, view: View) -> None:
        super().finish(view)
        if self._has_started:
            self._has_started = False
            with suppress(BotError):
                self._tell(view, "/end", _NOTICE_LIMIT, threading.Event())

    def _request(self, path: str, limit: int | None) -> tuple[object, ...]:
        """The arguments for `Server.answer`, apart from the view."""
        timeout, latency = self._move_limit or _SERVER_LIMIT, round(1000 * (self.seconds or 0))
        return self._url, path, limit, (self._game_id, timeout, latency)

    def _tell(self, view: View | None, path: str, least: int, given_up: threading.Event) -> None:
        limit = max(self._move_limit, least) if self._move_limit else None
        answer, seconds = self._process.ask(view, self._request(path, limit), limit, given_up)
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
