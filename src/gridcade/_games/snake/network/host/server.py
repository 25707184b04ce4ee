"""The WebSocket server of a network game. It admits guests and limits each one's traffic."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from gridcade._games.snake.network.host.page_server import PageServer
from gridcade._games.snake.network.host.room import Room, end_channel
from gridcade._games.snake.network.host.roster import Member
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.wire import LOG, ProtocolError, decode

_CLOSE_TIME = 1.0


class RateLimit:
    """A token bucket: it allows `a_second` on average, in bursts of up to `at_once`."""

    def __init__(self, a_second: float, at_once: float) -> None:
        self._a_second, self._at_once = a_second, at_once
        self._left, self._counted_at = at_once, time.monotonic()

    def spend(self, amount: float) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) * self._a_second
        self._left, self._counted_at = min(self._at_once, self._left + earned) - amount, now
        return self._left >= 0


class LimitedConnection(ServerConnection):
    """A guest's connection, dropped if it sends too fast or is too slow to say `hello`."""

    def __init__(self, pending: dict["LimitedConnection", str], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._pending = pending  # All connections not yet admitted, each with its IP address.
        self._bytes = RateLimit(limits.BYTES_A_SECOND, limits.BYTES_AT_ONCE)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._hello_timer = self.loop.call_later(limits.HELLO_TIME, self.transport.abort)
        self._pending[self] = (self.remote_address or ("",))[0]
        if len(self._pending) > limits.MOST_PENDING:
            self._make_room()

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_pending()
        super().connection_lost(exc)

    def stop_pending(self) -> None:
        self._hello_timer.cancel()
        self._pending.pop(self, None)

    def _make_room(self) -> None:
        """Drop the busiest address's oldest pending connection, so that it cannot block others."""
        counts = Counter(self._pending.values())
        oldest = max(self._pending, key=lambda connection: counts[self._pending[connection]])
        oldest.stop_pending()
        oldest.transport.abort()


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    """A message's WebSocket frame, made once for all guests and not again for each."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class SocketChannel:
    """Sends to a guest over its WebSocket, and cuts off one who falls too far behind."""

    def __init__(self, connection: LimitedConnection) -> None:
        self._connection = connection
        self._longest = 0  # The length of the longest message sent, which describes a whole round.
        self._closing: asyncio.Task[None] | None = None

    def send(self, text: str) -> None:
        transport = self._connection.transport
        if transport.get_write_buffer_size() > limits.MOST_UNREAD_BYTES + self._longest:
            transport.abort()
        elif self._connection.state is State.OPEN and not transport.is_closing():
            self._longest = max(self._longest, len(text))
            transport.write(_framed(text))

    def close(self) -> None:
        self._closing = self._closing or self._connection.loop.create_task(self._connection.close())


class Listener:
    """Accepts connections, checks each `hello`, and passes messages on to the room."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._pending: dict[LimitedConnection, str] = {}
        self._server: Server | None = None

    async def open(self, address: str, port: int) -> int:
        """Start listening, and return the port in use."""
        pages = PageServer()
        new_connection = partial(LimitedConnection, self._pending)
        self._server = await serve(
            self._serve,
            address,
            port,
            create_connection=cast(type[LimitedConnection], new_connection),
            process_request=lambda _, request: pages.answer(request),
            # Compressing would be done once for each guest, and messages are short.
            compression=None,
            server_header=None,
            max_size=limits.GUEST_MESSAGE_BYTES,
            # Above what `SocketChannel` allows, so that the library never waits for a slow guest.
            write_limit=2 * limits.HOST_MESSAGE_BYTES + limits.MOST_UNREAD_BYTES,
            ping_interval=limits.PING_EVERY,
            ping_timeout=limits.PONG_TIME,
            close_timeout=_CLOSE_TIME,
            logger=LOG,
        )
        return int(next(iter(self._server.sockets)).getsockname()[1])

    async def close(self) -> None:
        for connection in list(self._pending):
            connection.transport.abort()
        if self._server:
            self._server.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._server.wait_closed(), 2 * _CLOSE_TIME)

    async def _serve(self, accepted: ServerConnection) -> None:
        connection = cast(LimitedConnection, accepted)
        channel, member = SocketChannel(connection), None
        try:
            if member := self._admit(channel, await connection.recv()):
                connection.stop_pending()
                await self._listen(connection, channel, member)
        except ConnectionClosed:
            pass
        finally:
            if member and member.channel is channel:
                self._room.lose(member)
        # Discard unread messages, which would hold up the guest's close frame.
        with suppress(ConnectionClosed):
            async for _ in connection:
                pass

    def _admit(self, channel: SocketChannel, text: str | bytes) -> Member | None:
        try:
            hello = decode(text)
            hello.choice("type", ["hello"])
            is_same_version = hello.whole("version") == limits.VERSION
            code = self._room.why_refused(hello) if is_same_version else "version"
            if not code:
                return self._room.admit(channel, hello)
        except ProtocolError:
            code = "protocol"
        end_channel(channel, "refused", code)
        return None

    async def _listen(
        self, connection: LimitedConnection, channel: SocketChannel, member: Member
    ) -> None:
        rate_limit = RateLimit(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
        async for text in connection:
            if member.channel is not channel:
                return
            try:
                message = decode(text)
                if rate_limit.spend(limits.SYNC_COST if message.text("type") == "sync" else 1):
                    self._room.handle(member, message)
                else:
                    self._room.dismiss(member, "rate")
            except ProtocolError:
                self._room.dismiss(member, "protocol")
