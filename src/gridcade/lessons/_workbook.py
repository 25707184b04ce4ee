"""A student's folder, which has one Python file for each lesson."""

import re
from pathlib import Path
from textwrap import wrap

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_text
from gridcade._core.language import tr
from gridcade._core.writing import write_file
from gridcade.lessons._lesson import STEP_MARK, Lesson


def starter_text(lesson: Lesson) -> str:
    """The lesson's starter file, with each step's task as a comment in the player's language."""

    def comment(mark: re.Match[str]) -> str:
        step = lesson.steps[int(mark[2]) - 1]
        lines = [f"{mark[2]}. {step.title}", *wrap(step.task, 64)]
        return "\n".join(f"{mark[1]}# {line}" for line in lines)

    return STEP_MARK.sub(comment, lesson.source("starter"))


class Workbook:
    """The files in which a student does the lessons."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, lesson: Lesson) -> Path:
        return self.folder / lesson.file_name

    def start(self, lesson: Lesson) -> bool:
        """Write the lesson's starter file, unless there is one. Returns whether it did."""
        try:
            if self.path(lesson).exists():
                return False
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = tr("cannot make a folder for the lessons here: {cause}", cause=error.strerror)
            raise GridcadeError(cause, str(self.folder)) from None
        write_file(self.path(lesson), starter_text(lesson).encode(), replace=False)
        return True

    def read(self, lesson: Lesson) -> str:
        return read_text(self.path(lesson), 1 * MB)
