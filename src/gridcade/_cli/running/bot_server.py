"""Runs `gridcade serve`: a web server that plays a bot by Battlesnake's protocol."""

import asyncio
import logging
import queue
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from http import HTTPStatus
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler, stream_request_body

from gridcade._cli.common import note, say, show_tracebacks
from gridcade._cli.running.signals import StopSignals
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade.snake._facade import OVERRUN, RULESETS, BotError, Request, now, served_seats

_MOST_BODY_BYTES, _LONG_BODY_BYTES, _MOST_HEADER_BYTES = 1 << 20, 1 << 15, 1 << 14
# Seconds for a request's body, and for its headers, which is also how long a connection may idle.
_BODY_TIME, _HEADER_TIME = 2, 5
_USUAL_MARGIN = 100  # Milliseconds.
_SWEEP_SECONDS = 10
_NAP_SECONDS = 0.2  # On Windows, Ctrl-C cannot break into a longer wait.
_MOST_REMEMBERED = 300  # Notices that are not to be shown twice.


class Console:
    """Notices for the user. The main thread prints them, as printing can block."""

    def __init__(self) -> None:
        self._waiting = queue.Queue[Callable[[], None]](1000)
        self._shown: set[str] = set()

    def tell(self, line: str, traceback: str = "", topic: str = "") -> None:
        """Queues a line. Only the first on a `topic` is shown, and so is a traceback only once."""
        with suppress(queue.Full):
            self._waiting.put_nowait(partial(self._show, line, traceback, topic))

    def show_next(self) -> None:
        with suppress(queue.Empty, OSError):  # A log that nobody reads need not end the games.
            self._waiting.get(timeout=_NAP_SECONDS)()

    def _show(self, line: str, traceback: str, topic: str) -> None:
        if not topic or self._is_new(topic):
            note(line)
        if self._is_new(traceback):
            show_tracebacks([traceback])

    def _is_new(self, text: str) -> bool:
        if text in self._shown:
            return False
        if len(self._shown) >= _MOST_REMEMBERED:
            self._shown.clear()
        self._shown.add(text)
        return True


class Player:
    """Answers the protocol's requests, each within its game's timeout."""

    def __init__(self, name: str, details: dict[str, str], margin: int | None) -> None:
        self.seats, self.details, self.console = served_seats(name), details, Console()
        self._margin = margin

    async def answer(self, path: str, body: bytes, arrived: float) -> dict[str, str]:
        # Only what is large goes to a thread, where it cannot hold up the other games.
        is_long = len(body) > _LONG_BODY_BYTES
        request = await asyncio.to_thread(Request, body) if is_long else Request(body)
        if path == "end":
            left = self.seats.leave((request.game_id, request.you.id))
            if left and left.safe_moves > 1:
                line = tr("safe moves sent for the bot in game {game}: {count}")
                self.console.tell(line.format(game=quote(request.game_id), count=left.safe_moves))
            return {}
        take = partial(self.seats.take, request)
        view, seat = await asyncio.to_thread(take) if is_long or request.is_large else take()
        if request.ruleset not in RULESETS:
            line = tr("the ruleset {name} is played as the nearest one that gridcade follows")
            self.console.tell(line.format(name=quote(request.ruleset)), topic=repr(request.ruleset))
        margin = self._margin
        if margin is None or margin >= request.timeout:
            margin = min(_USUAL_MARGIN, request.timeout // 2)
        deadline = arrived + (request.timeout - margin) / 1000
        if path == "start":
            if seat:  # The first move comes only after this reply, so loading can use the time.
                await _wait_for(seat.worker.loaded, deadline)
            return {}
        move = None
        if seat is None:
            self._report(request, BotError(tr("it is playing as many games as it can")))
        elif view.me.alive and not view.over:
            asked = seat.worker.ask(view, (request.game_id, request.you.id), deadline)
            move = await self._move_by(deadline, asked, request)
            seat.safe_moves += move is None
        return {"move": (move or self.seats.safe_move(view)).value}

    async def _move_by(
        self, deadline: float, asked: Future[Direction], request: Request
    ) -> Direction | None:
        await _wait_for(asked, deadline)
        if asked.done() and not asked.exception():
            return asked.result()
        # Where a slow bot was is known only once it has finished, or has been killed.
        asked.add_done_callback(lambda _: self._report(request, asked.exception()))
        return None

    def _report(self, request: Request, error: BaseException | None) -> None:
        cause = str(error) if error else tr("its answer came too late")
        if cause:  # Else the server is ending.
            line = tr(
                "a safe move was sent for the bot at turn {turn} of game {game}: {cause}",
                turn=request.turn,
                game=quote(request.game_id),
                cause=cause,
            )
            traceback = getattr(error, "traceback", "")
            # A game has one line for each fault. An overrun's words vary with the time it had.
            fault = OVERRUN if getattr(error, "kind", None) == OVERRUN else cause
            self.console.tell(line, traceback, repr((request.game_id, fault, traceback)))


async def _wait_for(work: Future[Any], deadline: float) -> None:
    """Waits until the work is done or the deadline has come, and leaves its result alone."""
    loop, done = asyncio.get_running_loop(), asyncio.Event()

    def wake(_: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(done.set)

    work.add_done_callback(wake)
    with suppress(TimeoutError):
        async with asyncio.timeout(deadline - now()):
            await done.wait()


@stream_request_body  # So that a request can be refused before its body has come.
class _Handler(RequestHandler):
    def initialize(self, player: Player) -> None:
        self._player, self._arrived, self._body = player, now(), bytearray()

    def prepare(self) -> None:
        size = self.request.headers.get("Content-Length", "")
        with suppress(ValueError):  # Tornado refuses one that is no number.
            if int(size) > _MOST_BODY_BYTES:
                self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "the request is over 1 MB")

    def data_received(self, chunk: bytes) -> None:
        self._body += chunk

    def get(self, path: str) -> None:
        if path:
            self._refuse(HTTPStatus.METHOD_NOT_ALLOWED, f"/{path} takes a POST")
        else:
            self.write(self._player.details)

    def head(self, path: str) -> None:
        self.get(path)  # Uptime monitors ask so. Tornado leaves out the body.

    async def post(self, path: str) -> None:
        if not path:
            self._refuse(HTTPStatus.METHOD_NOT_ALLOWED, "/ takes a GET")
            return
        try:
            self.write(await self._player.answer(path, bytes(self._body), self._arrived))
        except GridcadeError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))

    def _refuse(self, status: HTTPStatus, cause: str) -> None:
        self.set_status(status)
        self.finish({"error": cause})


async def _serve(player: Player, sockets: list[socket.socket], stop: Future[None]) -> None:
    server = HTTPServer(
        Application([(r"/+(start|move|end|)/?", _Handler, {"player": player})]),
        max_body_size=_MOST_BODY_BYTES,
        max_header_size=_MOST_HEADER_BYTES,
        body_timeout=_BODY_TIME,
        idle_connection_timeout=_HEADER_TIME,
    )
    server.add_sockets(sockets)
    stopped = asyncio.wrap_future(stop)
    while not stopped.done():
        player.seats.forget_abandoned()
        await asyncio.wait([stopped], timeout=_SWEEP_SECONDS)
    server.stop()
    await server.close_all_connections()


def run_server(
    name: str, bind: str, port: int, details: dict[str, str], margin: int | None
) -> None:
    """Serves the bot until Ctrl-C. `details` is the reply to GET /."""
    for log in ("tornado.access", "tornado.general"):  # They would list every bad request.
        logging.getLogger(log).disabled = True
    sockets = _listen(bind, port)
    player, stop = Player(name, details, margin), Future[None]()
    with StopSignals() as stops, closing(player.seats) as seats:
        thread = threading.Thread(target=lambda: asyncio.run(_serve(player, sockets, stop)))
        with stops.work():
            try:
                seats.wait_until_loaded()
            except BotError as error:
                show_tracebacks([error.traceback])
                raise GridcadeError(str(error), name) from None
        if stops.was_asked:
            stops.exit()
        thread.start()
        try:
            host = f"[{bind}]" if ":" in bind else bind
            address = f"http://{host}:{sockets[0].getsockname()[1]}"
            say(tr("{bot} is playing at {address} until Ctrl-C.", bot=name, address=address))
            while thread.is_alive() and not stops.was_asked:
                player.console.show_next()
        finally:
            stop.set_result(None)
            thread.join()


def _listen(bind: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, bind)
    except (OSError, UnicodeError) as error:
        from gridcade._games.snake.network.host.host import why_not_listening

        raise why_not_listening(error, bind, port) from None
