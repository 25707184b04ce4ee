"""What runs in a bot's own process: it loads the bot, and answers one request after another."""

import importlib.util
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from gridcade._core.language import tr, use_language
from gridcade._core.processes.child import take_pipes
from gridcade.snake._bots import make_bot
from gridcade.snake._bots.bot import (
    Bot,
    BotError,
    OwnBot,
    describe_error,
    now,
    overrun,
    raised,
    stack_of,
    traceback_of,
)
from gridcade.snake._bots.own.view_stream import ViewReceiver
from gridcade.snake._view import View

_MOST_NAMES = 10
# What a served bot leaves of its time, for its answer to get a core and reach the server.
_SPARE_SECONDS, _SPARE_SHARE = 0.01, 0.1
_ENDLESS_WORK = 10**15


def serve() -> None:
    requests, replies = take_pipes()

    def reply(value: object) -> None:
        replies.write(pickle.dumps(value))
        replies.flush()

    # Either error means that gridcade has gone.
    with suppress(EOFError, BrokenPipeError), requests, replies:
        language, paths, kind, *source = pickle.load(requests)
        if sys.platform != "win32" and kind in ("file", "served"):
            # It comes just before the process is killed for an overrun.
            signal.signal(signal.SIGUSR1, lambda _, frame: reply(stack_of(frame)))
        try:
            answer = _load(language, paths, kind, *source)
        except BotError as error:
            reply(error)
            requests.read(1)  # Were we to end now, gridcade might notice that before the reply.
            return
        reply(None)
        views = ViewReceiver()
        while request := pickle.load(requests):
            changes, details = request
            reply(_timed(answer, None if changes is None else views.view(changes), *details))


def _timed(answer: Callable[..., object], *question: object) -> tuple[object, float]:
    started = now()
    try:
        return answer(*question), now() - started
    except BotError as error:
        return error, now() - started
    except BaseException as error:  # Such as KeyboardInterrupt, which here is never the user's.
        return raised(error), now() - started


def _load(language: str, paths: list[str], kind: str, *source: str) -> Callable[..., object]:
    use_language(language)
    if kind == "server":
        from gridcade.snake._bots.own.http_client import Server  # A file has no use for HTTP.

        return Server(*source).answer
    if kind == "built-in":
        return _ServedBot(partial(_built_in, source[0])).answer
    file, function = source[:2]
    # A bot can be several files. Its own come before any that lie beside gridcade's caller.
    sys.path += [str(Path(file).parent), *(path for path in paths if path not in sys.path)]
    sys.argv = [file]
    bot = OwnBot(_function_in(file, function))
    if kind == "served":
        return _ServedBot(lambda is_late: bot).answer
    return lambda view: bot.choose(view).value  # A name is quicker to send.


class _ServedBot:
    """The bot of `gridcade serve`, which has a deadline for each move, and seat after seat."""

    def __init__(self, make: Callable[[Callable[[], bool]], Bot]) -> None:
        """`make` gives a seat's bot, which may ask the function that it gets when to stop."""
        self._make, self._seat, self._stop_at = make, object(), 0.0
        self._bot = make(lambda: now() > self._stop_at)

    def answer(self, view: View, seat: object, deadline: float, limit: int) -> str:
        if seat != self._seat:
            self._seat, self._bot = seat, self._make(lambda: now() > self._stop_at)
        self._stop_at = deadline - _SPARE_SECONDS - _SPARE_SHARE * limit / 1000
        stacks, me = [], threading.get_ident()

        def note_the_stack() -> None:
            stacks.append(stack_of(sys._current_frames().get(me)))

        alarm = threading.Timer(deadline - now(), note_the_stack)
        alarm.start()
        try:
            if stacks:  # The time went before the bot was asked, so the stack is not its own.
                raise overrun(limit)
            move = self._bot.choose(view)
        finally:
            alarm.cancel()
        if stacks:
            raise overrun(limit, stacks[0])
        return move.value


def _built_in(name: str, should_stop: Callable[[], bool]) -> Bot:
    if name == "expert":
        from gridcade.snake._bots.expert.bot import Expert

        return Expert(_ENDLESS_WORK, should_stop)
    return make_bot(name)


def _function_in(file: str, name: str) -> Any:
    spec = importlib.util.spec_from_file_location("_gridcade_bot", file)
    if not Path(file).is_file() or spec is None or spec.loader is None:
        raise BotError(tr("no such Python file"))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        cause = tr("the bot cannot be loaded: {error}", error=describe_error(error))
        raise BotError(cause, traceback_of(error)) from None
    if not callable(function := getattr(module, name, None)):
        raise BotError(_no_function(module, name))
    return function


def _no_function(module: ModuleType, name: str) -> str:
    functions = [
        key
        for key, value in vars(module).items()
        if isinstance(value, FunctionType) and value.__module__ == module.__name__
    ]
    if not functions:
        return tr("the file has no function {function!r}", function=name)
    cause = tr("the file has no function {function!r}; name one as FILE.py:FUNCTION, from {names}")
    return cause.format(function=name, names=", ".join(functions[:_MOST_NAMES]))
