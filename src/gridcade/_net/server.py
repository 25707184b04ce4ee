"""The host's sockets: who gets in, and the limits that keep one guest from hurting the rest."""

import asyncio
import time
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from gridcade._net import limits
from gridcade._net.pages import Pages
from gridcade._net.room import Room, end_line
from gridcade._net.roster import Member, is_secret
from gridcade._net.wire import LOG, ProtocolError, decode

_CLOSE_TIME = 1.0


class Allowance:
    """So much a second, of which so much can be saved up."""

    def __init__(self, a_second: float, at_once: float) -> None:
        self._a_second, self._at_once = a_second, at_once
        self._left, self._counted_at = at_once, time.monotonic()

    def spend(self, amount: float) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) * self._a_second
        self._left, self._counted_at = min(self._at_once, self._left + earned) - amount, now
        return self._left >= 0


class Caller(ServerConnection):
    """A connection, which is held to the limits from its first byte."""

    def __init__(self, strangers: dict["Caller", str], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._strangers = strangers  # Each with its address.
        self._bytes = Allowance(limits.BYTES_A_SECOND, limits.BYTES_AT_ONCE)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        address, addresses = (self.remote_address or ("",))[0], list(self._strangers.values())
        is_crowded = addresses.count(address) >= limits.MOST_STRANGERS_AN_ADDRESS
        if is_crowded or len(addresses) >= limits.MOST_STRANGERS:
            self.transport.abort()
        else:
            self._strangers[self] = address
        self._hello_timer = self.loop.call_later(limits.HELLO_TIME, self.transport.abort)

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.be_a_stranger_no_more()
        super().connection_lost(exc)

    def be_a_stranger_no_more(self) -> None:
        self._hello_timer.cancel()
        self._strangers.pop(self, None)


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    """Once for all the guests. The library's own broadcast does it again for each."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class SocketLine:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._longest = 0  # Of the messages so far, which is a whole picture.
        self._closing: asyncio.Task[None] | None = None

    def send(self, text: str) -> None:
        transport = self._caller.transport
        if transport.get_write_buffer_size() > limits.MOST_UNREAD_BYTES + self._longest:
            transport.abort()
        elif self._caller.state is State.OPEN and not transport.is_closing():
            self._longest = max(self._longest, len(text))
            transport.write(_framed(text))

    def close(self) -> None:
        self._closing = self._closing or self._caller.loop.create_task(self._caller.close())


class Door:
    def __init__(self, room: Room, secret: str) -> None:
        self._room, self._secret = room, secret
        self._strangers: dict[Caller, str] = {}
        self._server: Server | None = None

    async def open(self, address: str, port: int) -> int:
        """Returns the port."""
        pages = Pages()

        def new_caller(*args: Any, **options: Any) -> Caller:
            return Caller(self._strangers, *args, **options)

        self._server = await serve(
            self._serve,
            address,
            port,
            create_connection=cast(type[Caller], new_caller),
            process_request=lambda _, request: pages.answer(request),
            # Compressing would be done once for each guest, and messages are short.
            compression=None,
            server_header=None,
            max_size=limits.GUEST_MESSAGE_BYTES,
            # Above what `SocketLine` allows, so that the library never waits for a slow guest.
            write_limit=2 * limits.HOST_MESSAGE_BYTES + limits.MOST_UNREAD_BYTES,
            ping_interval=limits.PING_EVERY,
            ping_timeout=limits.PONG_TIME,
            close_timeout=_CLOSE_TIME,
            logger=LOG,
        )
        return int(next(iter(self._server.sockets)).getsockname()[1])

    async def close(self) -> None:
        for stranger in list(self._strangers):
            stranger.transport.abort()
        if self._server:
            self._server.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._server.wait_closed(), 2 * _CLOSE_TIME)

    async def _serve(self, connection: ServerConnection) -> None:
        caller = cast(Caller, connection)
        line, member = SocketLine(caller), None
        try:
            if member := self._admit(line, await caller.recv()):
                caller.be_a_stranger_no_more()
                await self._listen(caller, line, member)
        except ConnectionClosed:
            pass
        finally:
            if member and member.line is line:
                self._room.lose(member)
        # Unread messages would keep the guest's own goodbye from being heard.
        with suppress(ConnectionClosed):
            async for _ in caller:
                pass

    def _admit(self, line: SocketLine, text: str | bytes) -> Member | None:
        try:
            hello = decode(text)
            hello.choice("type", ["hello"])
            if hello.whole("version") != limits.VERSION:
                code = "version"
            elif not is_secret(hello.text("secret"), self._secret):
                code = "secret"
            else:
                return self._room.admit(line, hello)
        except ProtocolError:
            code = "protocol"
        end_line(line, "refused", code)
        return None

    async def _listen(self, caller: Caller, line: SocketLine, member: Member) -> None:
        allowance = Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
        async for text in caller:
            if member.line is not line:
                return
            try:
                message = decode(text)
                if allowance.spend(limits.SYNC_COST if message.text("type") == "sync" else 1):
                    self._room.hear(member, message)
                else:
                    self._room.dismiss(member, "rate")
            except ProtocolError:
                self._room.dismiss(member, "protocol")
