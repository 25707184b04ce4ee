"""Users' bots, each in a process of its own: a Python file, or the client of a server."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from uuid import uuid4
from weakref import WeakKeyDictionary

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade.snake._bots.bot import Bot, BotError, overrun
from gridcade.snake._bots.own.process import process_for
from gridcade.snake._game import Game
from gridcade.snake._request import USUAL_TIMEOUT
from gridcade.snake._view import View

# The milliseconds that requests other than moves have, at least.
# The first may have to wake the server, or to find it.
_GREETING_LIMIT, _NOTICE_LIMIT = 5000, 2000


class _Shared(NamedTuple):
    """What all the servers in one game are told alike."""

    game_id: str
    latencies: dict[int, dict[int, int]]  # The milliseconds that a step's move took, by seat.


_shared_by_game = WeakKeyDictionary[Game, _Shared]()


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
        # With the name, as two ways to write one file are two bots, which share nothing.
        super().__init__(name, move_limit, quiet, "file", *file_and_function(name), name)

    def check(self, load_limit: int | None = None) -> None:
        try:
            if not self._process.has_loaded:
                self._process.start(self._move_limit, self._given_up, load_limit)
        except BotError:
            self.printed = self._process.add_printed(self.printed)
            raise

    def choose(self, view: View) -> Direction:
        return self._move(view)


def file_and_function(name: str) -> tuple[str, str]:
    """The whole path and the function's name that FILE.py or FILE.py:FUNCTION means."""
    file, _, function = (name, "", "choose") if name.endswith(".py") else name.rpartition(":")
    return str(Path(file).absolute()), function


class ServerBot(SeparateBot):
    """A bot that is a web server.

    The requests are made in a process too, where a server that never ends one can be cut off.
    """

    def __init__(self, url: str, move_limit: int | None, quiet: bool) -> None:
        _check_address(url)
        limit = USUAL_TIMEOUT if move_limit is None else move_limit
        super().__init__(url, limit, quiet, "server", *urlsplit(url)[:2])
        self._url, self._shared = url, _Shared(str(uuid4()), {})
        self._has_started = False

    def check(self, load_limit: int | None = None) -> None:
        self._tell(None, "/", _GREETING_LIMIT, self._given_up)

    def turn(self, game: Game, number: int) -> Direction:
        self._shared = _shared_by_game.setdefault(game, self._shared)
        return super().turn(game, number)

    def choose(self, view: View) -> Direction:
        if not self._has_started:
            self.check()
            self._has_started = True
            with suppress(BotError):  # The protocol ignores this reply, and that to /end.
                self._tell(view, "/start", _NOTICE_LIMIT, self._given_up)
        try:
            return self._move(view, *self._request(view, "/move", self._move_limit))
        finally:
            latencies, taken = self._shared.latencies, round(1000 * (self.seconds or 0))
            latencies.pop(view.steps - 2, None)
            this_step = latencies.setdefault(view.steps, dict(latencies.get(view.steps - 1, {})))
            this_step[view.me.number] = min(taken, self._move_limit or taken)

    def finish(self, view: View) -> None:
        super().finish(view)
        if self._has_started:
            self._has_started = False
            with suppress(BotError):
                self._tell(view, "/end", _NOTICE_LIMIT, threading.Event())

    def _request(self, view: View | None, path: str, limit: int | None) -> tuple[object, ...]:
        """The arguments for `Server.answer`, apart from the view."""
        game_id, by_step = self._shared
        earlier = [step for step in by_step if view and step < view.steps]
        latencies = by_step[max(earlier)] if earlier else {}
        return self._url, path, limit, (game_id, self._move_limit or USUAL_TIMEOUT, latencies)

    def _tell(self, view: View | None, path: str, least: int, given_up: threading.Event) -> None:
        limit = max(self._move_limit, least) if self._move_limit else None
        answer, seconds = self._process.ask(view, self._request(view, path, limit), limit, given_up)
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
