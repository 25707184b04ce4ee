"""What a student's code finds around it: its own output, chance and modules, and no keyboard."""

import builtins
import io
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn, TextIO

from gridcade._core.language import tr
from gridcade.lessons._guard import Guard

_KEPT = 4000  # Characters, from the end of the output.
_MOST_LINES, _MOST_CHARACTERS = 3000, 300_000  # In one call.


class Output:
    """What one game of a student's code has printed."""

    def __init__(self, guard: Guard) -> None:
        self.text = ""
        self._guard = guard
        self._lines = self._characters = 0

    def write(self, text: str) -> None:
        self.text += text[-_KEPT - 1 :]
        if len(self.text) > _KEPT:  # Start at a whole line, if there is one.
            end = self.text[-_KEPT:]
            self.text = end[end.rstrip().find("\n") + 1 :]
        self._lines += text.count("\n")
        self._characters += len(text)
        if self._lines > _MOST_LINES or self._characters > _MOST_CHARACTERS:
            self._guard.stop(
                tr(
                    "Your code printed too much, so it was stopped. "
                    "Is this `print` in a loop that never ends?"
                )
            )

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Take what this thread prints during one call."""
        self._lines = self._characters = 0
        thread = threading.get_ident()
        with _lock:
            outer = _outputs.get(thread)
            if not _outputs:
                sys.stdout, sys.stderr = _STDOUT.over(sys.stdout), _STDERR.over(sys.stderr)
            _outputs[thread] = self
        try:
            yield
        finally:
            with _lock:
                if outer:
                    _outputs[thread] = outer
                else:
                    del _outputs[thread]
                if not _outputs:
                    sys.stdout, sys.stderr = _STDOUT.stream, _STDERR.stream


class _Switch:
    """Stands in for a stream while a student's code runs. Other threads still reach the stream."""

    stream: TextIO

    def over(self, stream: Any) -> Any:
        if stream is not self:
            self.stream = stream
        return self

    def write(self, text: str) -> int:
        if output := _outputs.get(threading.get_ident()):
            output.write(text)
        elif self.stream:
            self.stream.write(text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        is_caught = threading.get_ident() in _outputs
        return getattr(io.StringIO() if is_caught else self.stream, name)


_lock = threading.Lock()
_outputs: dict[int, Output] = {}  # By thread.
_STDOUT, _STDERR = _Switch(), _Switch()


def module_names(name: str) -> dict[str, Any]:
    """The names with which a file starts. `dataclass` looks for its module, so it gets one."""
    sys.modules.setdefault(name, ModuleType(name))
    return {"__name__": name}


def own_builtins(guard: Guard, seed: int) -> dict[str, Any]:
    """Built-in names for one game. Imports give copies, so that a change ends with the game."""

    def ask(*_: object, **__: object) -> NoReturn:
        guard.stop(
            tr(
                "Nobody can type an answer while the game runs your code, so take `input()` out. "
                "Your function gets all that it needs in its parameters."
            )
        )

    def leave(*_: object) -> NoReturn:
        guard.stop(exit_message())

    def sleep(*_: object) -> NoReturn:
        guard.stop(tr("Take `sleep` out. The game keeps the time, and your code need not wait."))

    def stand_ins(module: str) -> dict[str, object]:
        match module:
            case "random":
                chance = random.Random(seed)
                own = {name: getattr(chance, name) for name in random.__all__ if name.islower()}
                return own | {"seed": lambda a=None: chance.seed(seed if a is None else a)}
            case "time":
                return {"sleep": sleep}
            case "os":
                return {"_exit": leave}
            case "sys":
                keyboard = SimpleNamespace(read=ask, readline=ask, readlines=ask)
                return {"stdin": keyboard, "exit": leave, "setrecursionlimit": lambda _: None}
        return {}

    copies: dict[str, ModuleType] = {}

    def import_copy(*arguments: Any, **named: Any) -> ModuleType:
        module = __import__(*arguments, **named)
        name = module.__name__
        if name not in copies:
            copies[name] = ModuleType(name)
            vars(copies[name]).update(vars(module) | stand_ins(name))
        for key in vars(module).keys() - vars(copies[name]).keys():  # Submodules, loaded since.
            setattr(copies[name], key, getattr(module, key))
        return copies[name]

    replaced = {"input": ask, "breakpoint": ask, "exit": leave, "quit": leave}
    return vars(builtins) | replaced | guard.hooks() | {"__import__": import_copy}


def exit_message() -> str:
    return tr("`exit()` would end the whole game. To leave your function, use `return`.")
