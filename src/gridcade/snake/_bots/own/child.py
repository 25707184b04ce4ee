"""What runs in a bot's own process: it loads the bot, and answers one request after another."""

import importlib.util
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from gridcade._core.language import tr, use_language
from gridcade._core.processes.child import take_pipes
from gridcade.snake._bots.bot import (
    BotError,
    OwnBot,
    describe_error,
    now,
    raised,
    stack_of,
    traceback_of,
)
from gridcade.snake._bots.own.view_stream import ViewReceiver

_MOST_NAMES = 10


def serve() -> None:
    requests, replies = take_pipes()

    def reply(value: object) -> None:
        replies.write(pickle.dumps(value))
        replies.flush()

    # Either error means that gridcade has gone.
    with suppress(EOFError, BrokenPipeError), requests, replies:
        language, paths, kind, *source = pickle.load(requests)
        if sys.platform != "win32" and kind == "file":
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
    file, function = source[:2]
    # A bot can be several files. Its own come before any that lie beside gridcade's caller.
    sys.path += [str(Path(file).parent), *(path for path in paths if path not in sys.path)]
    sys.argv = [file]
    bot = OwnBot(_function_in(file, function))
    return lambda view: bot.choose(view).value  # A name is quicker to send.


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
