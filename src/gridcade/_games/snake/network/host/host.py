"""Hosts a match on a thread of its own, so that no dialog can hold it up."""

import asyncio
import errno
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Self, TypeVar

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade._core.options import check_choice
from gridcade._games.snake.network.guest.guest import Guest, Inbox
from gridcade._games.snake.network.host.room import Room
from gridcade._games.snake.network.host.rounds import PunctualLoop
from gridcade._games.snake.network.host.server import Listener
from gridcade._games.snake.network.host.setup import FinishedRound, Setup
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.link import DEFAULT_PORT, links_to
from gridcade._games.snake.network.protocol.messages import TurnRequest
from gridcade._games.snake.network.protocol.wire import Fields, Message, decode
from gridcade.snake._facade import NAMES

T = TypeVar("T")
_EVERY_ADDRESS = "0.0.0.0"
# The seconds that the host's thread may wait for the GIL after each send. The default is 5 ms.
_SWITCH_INTERVAL = 0.0002


class PortError(GridcadeError):
    """The host cannot listen on this port, though another might do."""


class Host:
    """What a screen or a command uses to start, change and stop a hosted match.

    Its methods are for any thread but its own, on which `keep` and `on_problem` are called.
    """

    def __init__(
        self,
        setup: Setup,
        keep: Callable[[FinishedRound], None] = lambda _: None,
        auto: bool = False,
        on_problem: Callable[[GridcadeError], None] = lambda _: None,
    ) -> None:
        """With `auto`, rounds start by themselves, and `on_problem` hears of one that cannot."""
        seats = _seats_for(setup, 2)
        self.links: list[str] = []
        self.port = 0
        self.last_round: FinishedRound | None = None
        self._keep = keep
        self._loop = PunctualLoop()
        self._room = Room(setup, self._loop, self._take_round, auto)
        self._room.roster.seats, self._room.on_problem = seats, on_problem
        self._listener = Listener(self._room)
        self._thread = threading.Thread(target=self._loop.run_forever, name="host", daemon=True)
        self._usual_switch_interval = sys.getswitchinterval()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def setup(self) -> Setup:
        return self._room.setup

    def start(self, bind: str = "", port: int = DEFAULT_PORT) -> None:
        """Listen on one address, or by default on all. If that fails, it may be tried again."""
        try:
            found = socket.getaddrinfo(bind or _EVERY_ADDRESS, port, type=socket.SOCK_STREAM)
            # Of a name's several addresses, IPv4 is the one that all phones have.
            address = str(min(found, key=lambda each: each[0] != socket.AF_INET)[4][0])
            self.port = self._loop.run_until_complete(self._listener.open(address, port))
        except (OSError, UnicodeError) as error:
            raise why_not_listening(error, bind, port) from None
        self.links = links_to(address, self.port, self._room.secret)
        sys.setswitchinterval(_SWITCH_INTERVAL)
        self._thread.start()

    def stop(self) -> None:
        loop = self._loop
        if self._thread.is_alive():
            self._call(self._room.close)
            asyncio.run_coroutine_threadsafe(self._listener.close(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            self._thread.join()
            sys.setswitchinterval(self._usual_switch_interval)
        loop.close()

    def choose(self, setup: Setup) -> None:
        """Set the game of the next round, which starts a new match."""
        room = self._room
        seats = _seats_for(setup, max(2, self._call(lambda: len(room.roster.players))))
        self._call(lambda: room.choose(setup, seats))

    def add_bot(self, name: str) -> int:
        """Seat a built-in bot, and return its id."""
        check_choice("bot", name, NAMES)
        return self._call(lambda: self._seat("bot", name))

    def add_person(self, name: str) -> int:
        """Seat another person at the host's keyboard, and return their id."""
        return self._call(lambda: self._seat("local", name))

    def join(self, name: str, watch: bool = False) -> Guest:
        """Join the host's own screen to the match, as a guest with no socket."""
        room, inbox = self._room, Inbox()
        hello = Fields({"name": name, "watch": watch, "newest": limits.NEWEST_VERSION})
        member = self._call(lambda: room.admit(_LocalChannel(inbox), hello, "local"))

        def send(message: Message) -> None:
            with suppress(RuntimeError):  # The host has stopped.
                if member:
                    self._loop.call_soon_threadsafe(room.handle, member, Fields(message))

        return Guest(inbox, send)

    def steer(self, id: int, way: Direction) -> None:
        self._call(lambda: self._room.take_turn(id, TurnRequest(way, 0, 0)))

    def remove(self, id: int) -> None:
        """Remove a member. Removing a guest also changes the secret in `links`."""

        def remove() -> None:
            if member := self._room.roster.find(id):
                self._room.remove(member)
                pages = (link.partition("#")[0] for link in self.links)
                self.links = [f"{page}#{self._room.secret}" for page in pages]

        self._call(remove)

    def start_round(self) -> None:
        self._call(self._room.start_round)

    def _seat(self, kind: str, name: str) -> int:
        roster = self._room.roster
        if not roster.has_a_free_seat or len(roster) >= limits.MOST_MEMBERS:
            raise GridcadeError(tr("every seat is taken"))
        member = roster.add(kind, name)
        self._room.changed()
        return member.id

    def _take_round(self, finished: FinishedRound) -> None:
        self.last_round = finished
        self._keep(finished)

    def _call(self, function: Callable[[], T]) -> T:
        """Run a function on the host's thread, if that is running, and wait for its result."""

        async def call() -> T:
            return function()

        if not self._thread.is_alive():
            return function()
        return asyncio.run_coroutine_threadsafe(call(), self._loop).result()


class _LocalChannel:
    """The channel to the host's own screen, which puts messages straight into its inbox."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox

    def send(self, text: str) -> None:
        self._inbox.put(decode(text), len(text))

    def close(self) -> None:
        self._inbox.end("left")


def _seats_for(setup: Setup, least: int) -> int:
    """The most snakes that fit on the field. Raises if even `least` do not."""
    for snakes in range(limits.MOST_SNAKES, least, -1):
        with suppress(GridcadeError):
            return len(setup.new_game(snakes).snakes)
    return len(setup.new_game(least).snakes)


def why_not_listening(error: OSError | UnicodeError, bind: str, port: int) -> GridcadeError:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return PortError(tr("port {port} is in use; choose another with --port", port=port))
    if number == errno.EACCES:
        cause = tr("this user may not listen on port {port}; choose another with --port", port=port)
        return PortError(cause)
    address = quote(bind or _EVERY_ADDRESS)
    return GridcadeError(tr("{address} is not an address of this machine", address=address))
