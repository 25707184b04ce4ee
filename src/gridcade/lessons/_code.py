"""A student's file once it is loaded, and the calls that an exercise makes into it."""

import ast
from collections.abc import Callable
from inspect import isroutine, signature
from typing import Any

from gridcade._core.language import tr
from gridcade.lessons._counting import Cost
from gridcade.lessons._guard import Guard, Stopped, compiled, parsed
from gridcade.lessons._lesson import Lesson, LessonError
from gridcade.lessons._messages import (
    explain,
    explain_index,
    explain_syntax,
    frames_in,
    missing_field,
    nearest,
    printable,
)
from gridcade.lessons._surroundings import Output, module_names, own_builtins
from gridcade.lessons._values import shown

LINES_PER_CALL = 30_000


class MistakeError(Exception):
    """The student's code did something wrong. `line` is theirs, if one line is at fault."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message, self.line = message, line


class Code:
    """The functions and classes of a student's file, or of the lesson's worked answer.

    Each game has its own, so nothing that the code keeps lasts into the next.
    """

    def __init__(
        self,
        source: str,
        lesson: Lesson,
        seed: int = 0,
        lines_per_call: int = LINES_PER_CALL,
        *,
        counts_costs: bool = False,
        shows_calls: bool = True,
    ) -> None:
        """Without `shows_calls`, which is slow, `last_call` leaves the arguments out."""
        self.last_call = ""  # As the student would write it, with the arguments as they were.
        # Hears of each call just before it is made, and with None of each `expect` between calls.
        self.watcher: Callable[[str | None], None] | None = None
        self._source, self._lesson, self._shows_calls = source, lesson, shows_calls
        try:
            self._program = compiled(source, lesson.file_name, counts_costs)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line = getattr(error, "lineno", None)
            raise MistakeError(explain_syntax(error, line_of(source, line)), line) from None
        self._guard = Guard(self._program, lines_per_call)
        self._output = Output(self._guard)
        self._names = module_names("lesson") | {"__builtins__": own_builtins(self._guard, seed)}
        self._is_running = False

    def load(self) -> None:
        """Run the file from top to bottom. The kit does so before it makes an exercise."""
        self._run(exec, self._program.code, self._names)

    def call(self, name: str, *arguments: object) -> Any:
        """Call one of the file's functions or classes. Any failure raises `MistakeError`."""
        self._note_call(name, arguments)
        return self._call(name, self.get(name), arguments)

    def call_method(self, owner: object, name: str, *arguments: object) -> Any:
        """Call a method of one of the student's objects, as `call` calls a function."""
        self._note_call(f"{type(owner).__name__.lower()}.{name}", arguments)
        return self._call(name, self.field(owner, name), arguments)

    def field(self, owner: object, name: str) -> Any:
        """A field of one of the student's objects. A missing one raises `MistakeError`."""
        missing = object()
        value = self._run(getattr, owner, name, missing)
        if value is missing:
            raise self._missing(name, dir(owner), missing_field(owner, name))
        return value

    def get(self, name: str) -> Any:
        """One of the file's own names, such as a constant. A missing one raises `MistakeError`."""
        if name not in self._names:
            message = tr("The game needs `{name}`, but your file does not define it.", name=name)
            raise self._missing(name, list(self._names), message)
        return self._names[name]

    def give(self, name: str, value: object) -> None:
        """Set one of the file's names for this game, such as a function of a later step."""
        self._names[name] = value

    def say(self, key: str, **values: object) -> str:
        """One of the lesson's `[words]`, in the player's language, with its fields filled."""
        return self._lesson.say(key, values)

    @property
    def lines(self) -> int:
        """How many lines the code has run."""
        return self._guard.lines

    @property
    def printed(self) -> str:
        """The end of what the code has printed."""
        return printable(self._output.text)

    def take_cost(self) -> Cost:
        """What the code has cost since this was last asked."""
        cost = self._guard.tally.cost()
        self._guard.tally.clear()
        return cost

    def mistake_for(self, error: BaseException) -> MistakeError:
        """Explain an error that the student's code raised, or for which it was stopped."""
        if isinstance(error, Stopped):
            return MistakeError(error.message, error.line)
        frames = frames_in(error, self._lesson.file_name)
        frame, line = frames[-1] if frames else (None, None)
        if isinstance(error, IndexError) and frame and line:
            tree = parsed(self._source, self._lesson.file_name)
            if message := explain_index(tree, frame, line):
                return MistakeError(message, line)
        return MistakeError(explain(error, frame), line)

    def note_expect(self) -> None:
        """Tell the `watcher` that an `expect` has passed, so that it can take a picture."""
        if self.watcher and not self._is_running:
            self.watcher(None)

    def _note_call(self, name: str, arguments: tuple[object, ...]) -> None:
        if not self._is_running:
            given = ", ".join(map(_as_argument, arguments)) if self._shows_calls else "..."
            self.last_call = f"{name}({given})"
            if self.watcher:
                self.watcher(self.last_call)

    def _run(self, function: Callable[..., Any], *arguments: object) -> Any:
        if self._is_running:  # Their code has called the lesson's, and it calls theirs again.
            return function(*arguments)
        self._is_running = True
        self._guard.begin_call()
        try:
            with self._output.catching():
                result = function(*arguments)
        except (MistakeError, LessonError):
            raise
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not self._raised_by_them(error):
                raise
            raise self.mistake_for(self._guard.stopped or error) from error
        finally:
            self._is_running = False
        if self._guard.stopped:
            raise self.mistake_for(self._guard.stopped)
        return result

    def _raised_by_them(self, error: BaseException) -> bool:
        frames = frames_in(error, self._lesson.file_name)
        return bool(frames) and "raise" in line_of(self._source, frames[-1][1])

    def _call(self, name: str, function: Any, arguments: tuple[object, ...]) -> Any:
        if not callable(function):
            message = tr(
                "`{name}` should be a function, but it is {value}. "
                "Does something else have the same name?",
                name=name,
                value=shown(function),
            )
            raise MistakeError(message)
        try:
            return self._run(function, *arguments)
        except MistakeError as mistake:
            if mistake.line or not isinstance(mistake.__cause__, TypeError):
                raise
            try:
                signature(function).bind(*arguments)
            except (TypeError, ValueError):
                message = tr(
                    "The parameters of your `{name}` do not fit the game's call, `{call}`. "
                    "Put its first line back as the task has it.",
                    name=name,
                    call=self.last_call,
                )
                raise MistakeError(message, self._defined_at(name)) from None
            raise

    def _missing(self, name: str, known: list[str], message: str) -> MistakeError:
        if line := self._defined_at(name):
            message = tr(
                "The game cannot reach your `{name}`. Check this line's indent.", name=name
            )
            return MistakeError(message, line)
        # A name that the starter has too is another step's, however alike it looks.
        starters = definitions(self._lesson.source("starter"))
        slip = nearest(name, set(known) - set(starters))
        if slip and (line := self._defined_at(slip)):
            message = tr(
                "The game needs `{name}`, but yours is called `{slip}`. Change its name.",
                name=name,
                slip=slip,
            )
        return MistakeError(message, line)

    def _defined_at(self, name: str) -> int | None:
        found = definitions(self._source).get(name)
        return found.lineno if found else None


def _as_argument(value: object) -> str:
    """A value, or the name by which a student would know an object, such as `queue`."""
    text = shown(value)
    if not text.startswith("<"):
        return text
    return str(value.__name__).lstrip("_") if isroutine(value) else type(value).__name__.lower()


def definitions(source: str) -> dict[str, ast.FunctionDef | ast.ClassDef]:
    """A file's functions, methods and classes by name. A file that cannot be read has none."""
    try:
        nodes = ast.walk(parsed(source, ""))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}
    return {node.name: node for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def line_of(source: str, line: int | None) -> str:
    lines = source.split("\n")
    return lines[line - 1] if line and line <= len(lines) else ""
