"""A guest's WebSocket client, on its own thread. It connects, measures lag and reconnects."""

import asyncio
import itertools
import ssl
import threading
import time
from collections import deque
from contextlib import suppress

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, SecurityError, WebSocketException
from websockets.frames import CloseCode

from gridcade._games.snake.network.guest.guest import ConnectionState, Guest, Inbox
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.link import Link, read_link
from gridcade._games.snake.network.protocol.messages import plain_text
from gridcade._games.snake.network.protocol.wire import LOG, Message, ProtocolError, decode, encode

PING_EVERY = 1.0
SILENCE = 5.0  # A host answers each ping, so one that says nothing for so long is gone.
RETRY_AFTER, SLOWEST_RETRY = 0.5, 3.0
_CLOSE_TIME = 0.5
_TRIPS_KEPT = 8
_LONGEST_TOKEN = 200
_CHOICES = ("name", "watch", "ready")  # In the order in which they are sent again.


def join(link: str, name: str, watch: bool = False) -> Guest:
    """Start connecting to the match at `link`. It returns at once."""
    target, inbox = read_link(link), Inbox()
    return Guest(inbox, _Client(target, inbox, plain_text(name), watch).send, target.place)


class _Client:
    """Keeps one guest connected until it leaves or the host sends `bye`."""

    def __init__(self, link: Link, inbox: Inbox, name: str, watch: bool) -> None:
        self._link, self._inbox = link, inbox
        self._hello: Message = {"type": "hello", "version": limits.VERSION, "secret": link.secret}
        self._hello |= {"name": name, "watch": watch, "newest": limits.NEWEST_VERSION}
        self._outbox: asyncio.Queue[Message] = asyncio.Queue()
        # The latest choice of each type that the host may have missed, and the ping before it.
        self._unconfirmed: dict[str, tuple[Message, int]] = {}
        self._last_ping = 0
        self._pinged: dict[int, float] = {}
        self._trips: deque[float] = deque(maxlen=_TRIPS_KEPT)
        self._loop = asyncio.SelectorEventLoop()
        self._task = self._loop.create_task(self._stay_connected())
        self._thread = threading.Thread(target=self._run, name="guest", daemon=True)
        self._thread.start()

    def send(self, message: Message) -> None:
        with suppress(RuntimeError):  # The connection has ended.
            if message["type"] == "leave":
                self._loop.call_soon_threadsafe(self._task.cancel)
                # The program may be about to end, and the seat should be freed first.
                self._thread.join(_CLOSE_TIME)
            else:
                self._loop.call_soon_threadsafe(self._post, message)

    def _post(self, message: Message) -> None:
        # If the host has forgotten it, the guest comes back as what it last was.
        self._hello |= {key: message[key] for key in ("name", "watch") if key in message}
        if message["type"] in _CHOICES:
            self._unconfirmed[message["type"]] = message, self._last_ping
        if self._outbox.qsize() < limits.MESSAGES_A_SECOND:
            self._outbox.put_nowait(message)

    def _run(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(asyncio.wait([self._task]))
        finally:
            self._inbox.end("lost")

    async def _stay_connected(self) -> None:
        """Reconnect after every drop, without limit: the host keeps a guest's wins all match."""
        inbox, lost_at = self._inbox, 0.0
        while inbox.state is not ConnectionState.ENDED:
            failure = await self._connect_once()
            if inbox.state is ConnectionState.CONNECTING:
                inbox.end(failure)
            elif inbox.state is ConnectionState.JOINED:
                lost_at = time.monotonic()
                inbox.set_state(ConnectionState.RECONNECTING)
            if inbox.state is ConnectionState.RECONNECTING:
                is_seat_kept = time.monotonic() < lost_at + limits.SEAT_TIME
                await asyncio.sleep(RETRY_AFTER if is_seat_kept else SLOWEST_RETRY)

    async def _connect_once(self) -> str:
        """Run one connection until it ends. Returns the code to report if it never joined."""
        link = self._link
        try:
            async with connect(
                link.socket,
                # With these given, a redirect can lead to no other machine.
                host=link.host,
                port=link.port,
                proxy=None,
                compression=None,
                max_size=limits.HOST_MESSAGE_BYTES,
                max_queue=2,
                open_timeout=SILENCE,
                ping_interval=None,
                close_timeout=_CLOSE_TIME,
                logger=LOG,
            ) as socket:
                await self._exchange_messages(socket)
        except ProtocolError:
            self._inbox.end("bad-host")
        except ssl.SSLCertVerificationError:
            self._inbox.end("untrusted")
        except ConnectionClosed as closed:
            if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG:
                self._inbox.end("bad-host")
        except (OSError, ValueError, WebSocketException) as error:
            return _failure_code(error)  # The state tells whether to try again.
        return "unreachable"

    async def _exchange_messages(self, socket: ClientConnection) -> None:
        await socket.send(encode(self._hello))
        first = decode(await _receive(socket))
        if first.choice("type", ("welcome", "refused")) == "welcome":
            self._hello["token"] = first.text("token")[:_LONGEST_TOKEN]
        self._outbox = asyncio.Queue()  # Old turns and pings are of no use now.
        for kind in _CHOICES:
            if kind in self._unconfirmed:
                self._post(self._unconfirmed[kind][0])
        self._inbox.put(first, 0)
        tasks = [asyncio.create_task(self._send_queued(socket)), asyncio.create_task(self._ping())]
        try:
            while self._inbox.state is not ConnectionState.ENDED:
                self._handle(await _receive(socket))
        finally:
            for task in tasks:
                task.cancel()
            if self._inbox.state is ConnectionState.ENDED:
                await socket.send(encode({"type": "leave"}))

    def _handle(self, text: str | bytes) -> None:
        message = decode(text)
        if message.text("type") != "pong":
            self._inbox.put(message, len(text))
        elif (sent_at := self._pinged.pop(message.whole("id"), None)) is not None:
            # Messages keep their order, so the host has had all that came before this ping.
            self._unconfirmed = {
                kind: (choice, ping)
                for kind, (choice, ping) in self._unconfirmed.items()
                if ping >= message.whole("id")
            }
            self._trips.append(time.perf_counter() - sent_at)
            # The second longest: turns must be on time in spite of jitter, ignoring one outlier.
            self._inbox.round_trip = sorted(self._trips)[-2:][0]

    async def _send_queued(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                await socket.send(encode(await self._outbox.get()))

    async def _ping(self) -> None:
        self._pinged.clear()
        for id in itertools.count(self._last_ping + 1):
            self._last_ping = id
            self._pinged.pop(id - _TRIPS_KEPT, None)
            self._pinged[id] = time.perf_counter()
            self._post({"type": "ping", "id": id})
            await asyncio.sleep(PING_EVERY)


def _failure_code(error: Exception) -> str:
    """Return the code for a failure to connect, which selects the advice that the user gets."""
    if isinstance(error, ssl.SSLError):
        return "tls"
    if isinstance(error, SecurityError) or isinstance(error.__cause__, InvalidStatus):
        return "redirect"  # A redirect that was refused.
    if not isinstance(error, InvalidStatus):
        return "unreachable"
    status = error.response.status_code
    if status >= 500:
        return "bad-gateway"
    if status in (401, 403, 407):
        return "forbidden"
    return "not-found" if status in (404, 410) else "no-websocket"


async def _receive(socket: ClientConnection) -> str | bytes:
    async with asyncio.timeout(SILENCE):
        return await socket.recv()
