"""Reads a lesson's folder: its text in the player's language, and its Python files."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from gridcade._core.errors import GridcadeError, unknown
from gridcade._core.files import MB, read_text, split_lines
from gridcade._core.language import LANGUAGES, language, later, tr
from gridcade._core.toml import TomlFile

BUNDLED = Path(__file__).parent.parent / "_content" / "lessons"
STEP_MARK = re.compile(r"^( *)# step (\d+)$", re.MULTILINE)  # In a starter file.

_PYTHON_FILES = ("exercises.py", "starter.py", "answer.py")


class _Shape(NamedTuple):
    """What a key must hold: a type, the type of its items, and what to say if it does not."""

    kind: type
    items: type
    rule: str

    def fits(self, value: Any) -> bool:
        items = value.values() if isinstance(value, dict) else value
        return isinstance(value, self.kind) and all(isinstance(each, self.items) for each in items)


_TEXT = _Shape(str, str, later("`{key}` must be a text in quotes"))
_STEP_KEYS = dict.fromkeys(("exercise", "title", "text", "task"), _TEXT) | {
    "hints": _Shape(list, str, later("`{key}` must be a list of texts in quotes"))
}
_KEYS = dict.fromkeys(("title", "about", "reward", "reward_text"), _TEXT) | {
    "steps": _Shape(list, dict, later("each step must begin with the line [[steps]]")),
    "words": _Shape(dict, str, later("`{key}` must be a table of texts in quotes")),
}


class LessonError(GridcadeError):
    """A fault in a lesson's own files, which is for its author to mend and not for the student."""


class Step(NamedTuple):
    """An explanation, a small function to write, and hints."""

    exercise: str  # The name of its class in `exercises.py`.
    title: str
    text: str  # Paragraphs, with `code` in backticks and blocks between lines of three backticks.
    task: str  # What to write. It is also the comment above the function in the starter file.
    hints: tuple[str, ...]


class Lesson(NamedTuple):
    """A few steps, and the game that rewards them."""

    folder: Path
    title: str
    about: str
    steps: tuple[Step, ...]
    reward: str  # The name of the exercise that is played once every step passes.
    reward_text: str
    words: dict[str, str]  # What the exercises say and call things.

    @property
    def file_name(self) -> str:
        """The name of the student's file."""
        return f"{self.folder.name}.py"

    def source(self, name: str) -> str:
        """The text of its `starter`, `answer` or `exercises`."""
        return with_plain_line_ends(read_text(self.folder / f"{name}.py", 1 * MB))

    def say(self, key: str, values: Mapping[str, object]) -> str:
        if key not in self.words:
            raise LessonError(tr("the lesson's [words] have no `{key}`", key=key))
        try:
            names = {re.split(r"[.[]", name)[0] for name in _fields_of(self.words[key])}
        except ValueError:
            names = {"{"}  # A brace is not closed.
        if not names <= values.keys():
            fields = ", ".join(f"{{{name}}}" for name in values) or "-"
            cause = tr(
                "`{key}` may have only these fields in braces: {fields}", key=key, fields=fields
            )
            raise self.fault_at(rf"^\s*{re.escape(key)}\s*=", cause)
        return self.words[key].format(**values)

    def fault_at(self, pattern: str, cause: str, file_name: str = "") -> LessonError:
        """A fault on the first line that has `pattern`, in this file or else in the text's."""
        files = [self.folder / file_name] if file_name else _text_files(self.folder)[::-1]
        for file in files:
            for number, line in enumerate(split_lines(read_text(file, 1 * MB)), 1):
                if re.search(pattern, line):
                    return LessonError(cause, str(file), number)
        return LessonError(cause, str(files[-1]))


@cache
def _fields_of(text: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(text) if name is not None]


def with_plain_line_ends(source: str) -> str:
    return re.sub(r"\r*\n|\r", "\n", source.removeprefix("\ufeff"))


def load_lesson(folder: Path) -> Lesson:
    """Read a lesson. What its translation lacks is taken from English, or from what it has."""
    files = _text_files(folder)
    for name in (*_PYTHON_FILES, *([] if files else ["en.toml"])):
        if not (folder / name).is_file():
            raise LessonError(tr("a lesson needs a file called {name}", name=name), str(folder))
    whole, *translations = map(_Text, files)
    whole.require_all()
    data: dict[str, Any] = {"about": "", "reward_text": "", "words": {}} | whole.data
    for text in translations:
        text.allow_steps(len(data["steps"]))
        for step, translated in zip(data["steps"], text.data.get("steps", []), strict=False):
            step.update(translated)
        words = data["words"] | text.data.get("words", {})
        data |= text.data | {"steps": data["steps"], "words": words}
    steps = (Step(**step | {"hints": tuple(step.get("hints", ()))}) for step in data.pop("steps"))
    lesson = Lesson(folder, steps=tuple(steps), **data)
    for _, number in STEP_MARK.findall(lesson.source("starter")):
        if not 1 <= int(number) <= len(lesson.steps):
            cause = tr("the lesson has no step {step}", step=number)
            raise lesson.fault_at(f"# step {number}$", cause, "starter.py")
    return lesson


def find_lessons(added: Path | None = None) -> tuple[list[Lesson], list[GridcadeError]]:
    """Our lessons and then a teacher's, which are in `added`, and the faults of any left out."""
    lessons: list[Lesson] = []
    faults: list[GridcadeError] = []
    for folder in [*_lesson_folders(BUNDLED), *(_lesson_folders(added) if added else [])]:
        try:
            if any(lesson.folder.name.lower() == folder.name.lower() for lesson in lessons):
                cause = tr("another lesson has this name, so rename the folder")
                raise LessonError(cause, str(folder))
            lessons.append(load_lesson(folder))
        except GridcadeError as fault:
            faults.append(fault)
    return lessons, faults


def all_lessons(added: Path | None = None) -> list[Lesson]:
    """The lessons that can be read. `find_lessons` also says what is wrong with the others."""
    return find_lessons(added)[0]


def _lesson_folders(place: Path) -> list[Path]:
    """The lessons in a folder, or else the folder itself if it is one."""
    names = (*_PYTHON_FILES, *(f"{code}.toml" for code in LANGUAGES))
    inside = {file.parent for name in names for file in place.glob(f"[!.]*/{name}")}
    if not inside and (place / "exercises.py").exists():
        return [place.resolve()]
    return sorted(inside, key=lambda folder: re.sub(r"\d+", lambda n: n[0].zfill(9), folder.name))


def _text_files(folder: Path) -> list[Path]:
    """The file with the lesson's whole text, and then its translation, if there is one."""
    found = [code for code in LANGUAGES if (folder / f"{code}.toml").is_file()]
    wanted = [*found[:1], *(code for code in found[1:] if code == language())]
    return [folder / f"{code}.toml" for code in wanted]


class _Text:
    """One language's file, whose keys are known and of the right types."""

    def __init__(self, path: Path) -> None:
        self._file = TomlFile(path)
        self.data = self._file.parse()
        self._step_lines = self._lines_with(r"\[\[\s*steps\s*]]")
        self._check(self.data, _KEYS, 0)
        for number, step in enumerate(self.data.get("steps", [])):
            self._check(step, _STEP_KEYS, self._step_line(number) or 0)

    def require_all(self) -> None:
        self._require(self.data, ("title", "reward", "steps"), 1)
        for number, step in enumerate(self.data["steps"]):
            self._require(step, ("exercise", "title", "text", "task"), self._step_line(number))

    def allow_steps(self, count: int) -> None:
        if len(self.data.get("steps", [])) > count:
            cause = tr("this translation has more steps than the lesson")
            raise LessonError(cause, self._file.name, self._step_line(count))

    def _require(self, table: dict[str, Any], keys: tuple[str, ...], line: int | None) -> None:
        for key in keys:
            if table.get(key) in (None, []):
                raise LessonError(tr("`{key}` is missing", key=key), self._file.name, line)

    def _check(self, table: dict[str, Any], kinds: Mapping[str, _Shape], start: int) -> None:
        for key, value in table.items():
            if key not in kinds:
                cause = unknown(later("key"), key, kinds)
            elif not kinds[key].fits(value):
                cause = tr(kinds[key].rule, key=key)
            else:
                continue
            lines = self._lines_with(rf"[\[\s\"']*{re.escape(key)}[\s\"']*[]=.]")
            raise LessonError(cause, self._file.name, next((n for n in lines if n > start), None))

    def _step_line(self, number: int) -> int | None:
        return self._step_lines[number] if number < len(self._step_lines) else None

    def _lines_with(self, pattern: str) -> list[int]:
        return [n for n, line in enumerate(self._file.lines, 1) if re.match(pattern, line.lstrip())]
