"""How a command that opened the store ends."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from gridcade._cli.common import say
from gridcade._core.errors import GridcadeError

if TYPE_CHECKING:
    from gridcade._store.store import Store


def finish(store: Store, was_playing: bool = True) -> None:
    """Write what is waiting. Then print what was not shown, and what may be worth copying."""
    store.close()
    for notice in dict.fromkeys([*store.lasting_notices, *store.notices]):
        if was_playing or notice != store.failure_notice:
            with suppress(OSError):
                say(f"gridcade: {notice}", err=True)


@contextmanager
def reporting(store: Store) -> Iterator[None]:
    """For a command with no game to play on with, to which a failure of the store is an error."""
    store.wait_for_locks()
    try:
        yield
    finally:
        finish(store, was_playing=False)
        if store.failure:
            raise GridcadeError(store.failure)
