"""The bots behind `gridcade serve`: one for each seat in each game, in a process of its own.

So seats share no state, a bot that is stuck can be killed, and none can hold up the server.
"""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade.snake._bots import NAMES, make_bot, new_bot
from gridcade.snake._bots.bot import BotError, now
from gridcade.snake._bots.own.bots import ServerBot, file_and_function
from gridcade.snake._bots.own.process import BotProcess
from gridcade.snake._request import LARGE_BOARD, Request, SentSnake
from gridcade.snake._view import View

_MOST_SEATS = 32
_SPARES = 2  # Processes that are kept loaded, so that a new game need not wait for one.
_MOST_SPARES = 8
# The seconds of silence, beyond its timeout, after which a game is forgotten. The second is for
# when its seat is needed.
_ABANDONED, _ABANDONED_WHEN_FULL = 60, 5


class Worker:
    """A bot's process, and the thread that waits for it. It serves one seat after another."""

    def __init__(self, name: str) -> None:
        load = ("built-in", name) if name in NAMES else ("served", *file_and_function(name))
        self._process, self._thread = BotProcess(load, quiet=False), ThreadPoolExecutor(1)
        self._given_up = threading.Event()
        self.get_ready()

    def get_ready(self) -> None:
        """Loads the bot if it is not running. `loaded` is done once it is free for a new game."""
        self.loaded = self._thread.submit(self._process.start, 1, self._given_up)

    def ask(self, view: View, seat: object, deadline: float) -> Future[Direction]:
        """The bot's move, or else its `BotError`. Either may come after the deadline."""
        return self._thread.submit(self._move, view, seat, deadline)

    def stop(self, wait: bool) -> None:
        self._given_up.set()
        stopped = self._thread.submit(self._process.stop)
        self._thread.shutdown(wait=False)
        if wait:
            stopped.result()

    def _move(self, view: View, seat: object, deadline: float) -> Direction:
        if self._given_up.is_set():
            raise BotError("")  # Nobody is waiting to hear why.
        self._process.start(1, self._given_up)  # Again, if it was killed.
        if (limit := round(1000 * (deadline - now()))) <= 0:
            raise BotError(tr("it was still loading, or busy with an earlier move"))
        answer, _ = self._process.ask(view, (seat, deadline, limit), limit, self._given_up)
        if isinstance(answer, BotError):
            raise answer
        return Direction(answer)


class Seat:
    """One snake in one game."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self.seen: dict[str, SentSnake] = {}  # The game's snakes, in the order of their numbers.
        self.due = 0.0  # When the answer to its last request was.
        self.safe_moves = 0  # How many were sent in the place of the bot's own.


class Seats:
    """The seats that a server is playing."""

    def __init__(self, name: str) -> None:
        if isinstance(new_bot(name, None, False), ServerBot):  # Which also checks the name.
            raise GridcadeError(tr("this bot is a server already"), name)
        self._name, self._lock = name, threading.RLock()
        self._seats: dict[tuple[str, str], Seat] = {}
        self._spares = [Worker(name) for _ in range(_SPARES)]
        make_bot("hard")  # Loaded now, so that no safe move has to wait for that.

    def wait_until_loaded(self) -> None:
        """Raises a `BotError` if the bot cannot be loaded."""
        for worker in self._spares:
            while not worker.loaded.done():
                with suppress(TimeoutError):  # On Windows, Ctrl-C cannot break into a long wait.
                    worker.loaded.exception(0.1)
            worker.loaded.result()

    def take(self, request: Request) -> tuple[View, Seat | None]:
        """The request's view, and its seat, which may be new. There is none if all are taken."""
        key = request.game_id, request.you.id
        seat = self._seats.get(key)
        seen = dict(seat.seen) if seat else {}
        view = View._of(*request.nearest_position(seen))  # A bad request goes no further.
        with self._lock:
            if key not in self._seats:
                if len(self._seats) >= _MOST_SEATS:
                    self.forget_abandoned(_ABANDONED_WHEN_FULL)
                if len(self._seats) >= _MOST_SEATS:
                    return view, None
                self._seats[key] = Seat(self._spare())
            seat = self._seats[key]
            seat.seen, seat.due = seen, now() + request.timeout / 1000
        return view, seat

    def leave(self, key: tuple[str, str]) -> Seat | None:
        """Frees and returns the seat that has this game's and snake's id."""
        with self._lock:
            if seat := self._seats.pop(key, None):
                if len(self._spares) < _MOST_SPARES:
                    seat.worker.get_ready()
                    self._spares.insert(0, seat.worker)
                else:
                    seat.worker.stop(wait=False)
            return seat

    def forget_abandoned(self, seconds: float = _ABANDONED) -> None:
        with self._lock:
            for key in [key for key, seat in self._seats.items() if now() > seat.due + seconds]:
                self.leave(key)

    def close(self) -> None:
        for worker in [*self._spares, *(seat.worker for seat in self._seats.values())]:
            worker.stop(wait=True)

    def safe_move(self, view: View) -> Direction:
        """A quick move in the place of one that the bot did not give."""
        if view.me.alive and view.rules.width * view.rules.height <= LARGE_BOARD:
            return make_bot("hard").choose(view)
        return (*view.safe_turns, view.me.heading)[0]

    def _spare(self) -> Worker:
        if len(self._spares) <= 1:
            self._spares.append(Worker(self._name))
        self._spares.sort(key=lambda worker: not worker.loaded.done())  # The ready ones first.
        return self._spares.pop(0)
