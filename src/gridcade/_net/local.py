"""The host's own screen, as a guest that gets the same messages with no socket between."""

from asyncio import AbstractEventLoop
from collections.abc import Callable
from contextlib import suppress

from gridcade._net.guest import Guest
from gridcade._net.inbox import Inbox
from gridcade._net.room import Room
from gridcade._net.wire import Fields, Message, decode


class _LocalChannel:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox

    def send(self, text: str) -> None:
        self._inbox.put(decode(text), len(text))

    def close(self) -> None:
        self._inbox.end("left")


def join_locally(
    room: Room, loop: AbstractEventLoop, name: str, wake: Callable[[], None], watch: bool
) -> Guest:
    inbox = Inbox(wake)
    member = room.admit(_LocalChannel(inbox), Fields({"name": name, "watch": watch}), "local")

    def send(message: Message) -> None:
        with suppress(RuntimeError):  # The host has stopped.
            if member:
                loop.call_soon_threadsafe(room.handle, member, Fields(message))

    return Guest(inbox, send)
