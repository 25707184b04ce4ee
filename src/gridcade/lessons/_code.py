"""A student's file once it is loaded, and the calls that an exercise makes into it."""

from collections.abc import Mapping
from typing import Any


class MistakeError(Exception):
    """The student's code did something wrong. `line` is theirs, if one line is at fault."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message, self.line = message, line


class Code:
    """The functions and classes of a student's file, or of the lesson's worked answer."""

    def __init__(self, source: str, file_name: str, words: Mapping[str, str]) -> None:
        self._words = words
        self._names: dict[str, Any] = {"__name__": "lesson"}
        self.last_call = ""  # As the student would write it, with the arguments as they were.
        exec(compile(source, file_name, "exec"), self._names)

    def call(self, name: str, *arguments: object) -> Any:
        """Call one of the file's functions or classes. Any failure raises `MistakeError`."""
        self.last_call = f"{name}({', '.join(map(repr, arguments))})"
        return self._names[name](*arguments)

    def call_method(self, owner: object, name: str, *arguments: object) -> Any:
        """Call a method of one of the student's objects, as `call` calls a function."""
        self.last_call = f"{type(owner).__name__.lower()}.{name}({', '.join(map(repr, arguments))})"
        return getattr(owner, name)(*arguments)

    def field(self, owner: object, name: str) -> Any:
        """A field of one of the student's objects. A missing one raises `MistakeError`."""
        return getattr(owner, name)

    def get(self, name: str) -> Any:
        """One of the file's own names, such as a constant. A missing one raises `MistakeError`."""
        return self._names[name]

    def give(self, name: str, value: object) -> None:
        """Set one of the file's names for this game, such as a function of a later step."""
        self._names[name] = value

    def say(self, key: str, **values: object) -> str:
        """One of the lesson's `[words]`, in the player's language, with its fields filled."""
        return self._words[key].format(**values)
