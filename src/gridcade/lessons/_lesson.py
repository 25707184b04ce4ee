"""Reads a lesson's folder: its text in the player's language, and its Python files."""

from pathlib import Path
from typing import NamedTuple

from gridcade._core.files import MB, read_text
from gridcade._core.language import language
from gridcade._core.toml import TomlFile

BUNDLED = Path(__file__).parent.parent / "_content" / "lessons"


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
        return read_text(self.folder / f"{name}.py", 1 * MB)


def load_lesson(folder: Path) -> Lesson:
    translated = folder / f"{language()}.toml"
    data = TomlFile(translated if translated.exists() else folder / "en.toml").parse()
    steps = tuple(Step(**step | {"hints": tuple(step["hints"])}) for step in data.pop("steps"))
    return Lesson(folder, steps=steps, **data)


def all_lessons(added: Path | None = None) -> list[Lesson]:
    """Our lessons, and then a teacher's, which are the folders in `added`."""
    places = [BUNDLED, *([added] if added else [])]
    found = (file.parent for place in places for file in sorted(place.glob("*/exercises.py")))
    return [load_lesson(folder) for folder in found]
