"""gridcade host --headless: a match with no screen, which prints its link and its results."""

import gc
import queue
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

import click

from gridcade._cli.common import finish, note, say
from gridcade._cli.running.signals import StopSignals
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._games.snake.match.past_rounds import keep_round
from gridcade._games.snake.network.host.host import Host
from gridcade._games.snake.network.host.setup import FinishedRound, Setup
from gridcade._games.snake.network.protocol.link import qr_rows
from gridcade._games.snake.network.screens.adapters import replay_of_finished
from gridcade._shell.registry import open_store
from gridcade._store.store import Store

# Two QR dots to a character, by whether the upper and the lower are dark. Light ones are drawn.
_HALVES = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}
_WAIT = 0.25  # A signal is acted on between waits, so that it cannot cost a round its replay.


def run_headless(setup: Setup, bots: Sequence[str], bind: str, port: int) -> None:
    # Printing can block, so it is left to this thread and never holds up the match.
    news: queue.SimpleQueue[FinishedRound | GridcadeError] = queue.SimpleQueue()
    with StopSignals() as stops, Host(setup, news.put, auto=True, on_problem=news.put) as host:
        for name in bots:
            host.add_bot(name)
        host.start(bind, port)
        store = open_store()
        try:
            with stops.work():
                _invite(host.links)
            gc.freeze()  # A full garbage collection would make a move late.
            while not stops.was_asked:
                with suppress(queue.Empty):
                    _tell(store, news.get(timeout=_WAIT))
        finally:
            host.stop()
            while not news.empty():
                _tell(store, news.get())
            finish(store)


def _invite(links: Sequence[str]) -> None:
    say(tr("Friends join at this link, from a browser or with gridcade join:"), links[0])
    with suppress(UnicodeEncodeError):  # The terminal has no blocks to draw it with.
        "█▀▄".encode(getattr(sys.stdout, "encoding", None) or "utf-8")
        for line in _qr_lines(links[0]):
            click.echo(click.style(line, fg="bright_white", bg="black"))
    if links[1:]:
        say(tr("On this machine's other networks:"), *links[1:])
    say(tr("Each round starts when all are ready. Ctrl-C ends the match."))


def _qr_lines(link: str) -> Iterator[str]:
    rows = qr_rows(link)
    rows.append([False] * len(rows[0]))  # A QR code has an odd number of rows.
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        yield "".join(_HALVES[dots] for dots in zip(upper, lower, strict=True))


def _tell(store: Store, item: FinishedRound | GridcadeError) -> None:
    if isinstance(item, FinishedRound):
        replay = replay_of_finished(item)
        keep_round(store, replay)
    with suppress(OSError):  # Nobody reads the log any more, which need not end the match.
        if isinstance(item, FinishedRound):
            say(replay.result())
            if item.champion is not None:
                say(tr("{name} wins the match", name=replay.seats.names()[item.champion]))
        else:
            note(item)
