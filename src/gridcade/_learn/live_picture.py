"""A step's live picture: a short game that the worked answer plays over and over."""

import re

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._learn.verdict import figure_of
from gridcade._learn.work import TASK_TIME
from gridcade._ui.context import Context
from gridcade._ui.tasks import Task
from gridcade._ui.teaching.prose import Paragraph, paragraph_of
from gridcade._ui.teaching.step_view import Figure
from gridcade._ui.view import Button
from gridcade.lessons._lesson import Lesson
from gridcade.lessons._tasks import Shot, live_picture

_LONGEST_CALL = 70
_SHOT_TIME = 1.6  # Long enough to read the call.


class LivePicture:
    """Fetches a step's shots, and says which one shows."""

    def __init__(self, context: Context, lesson: Lesson, step: int) -> None:
        self.is_playing = not context.settings.reduced_motion
        self._clock = context.clock
        self._task: Task[list[Shot]] | None = context.start_apart(live_picture, lesson.folder, step)
        self._words = tr("The picture is on its way...")
        self._shots: list[Shot] = []
        self._figure: Figure | None = None
        self._place, self._next_at = 0, 0.0

    @property
    def deadline(self) -> float | None:
        if self._task:
            return self._clock() + TASK_TIME
        return self._next_at if self.is_playing and self._shots[1:] else None

    def passage(self, controls: tuple[Button, ...]) -> Figure | Paragraph:
        if self._figure is None:
            return paragraph_of(self._words, "quiet")
        return self._figure._replace(controls=controls)

    def tick(self) -> None:
        if self._task and self._task.is_done:
            task, self._task = self._task, None
            try:
                self._shots, self._words = task.answer() or [], task.failure
            except (GridcadeError, RuntimeError) as error:  # A fault in the lesson itself.
                self._words = str(error)
            self._show(0)
        elif self.is_playing and self._clock() >= self._next_at:
            self._show(self._place + 1)

    def step(self, by: int) -> None:
        self.is_playing = False
        self._show(self._place + by)

    def _show(self, place: int) -> None:
        if self._shots:
            self._place, self._next_at = place % len(self._shots), self._clock() + _SHOT_TIME
            shot = self._shots[self._place]
            caption = tr("Move {number} of {total}", number=self._place, total=len(self._shots) - 1)
            self._figure = figure_of(shot.scene, caption)._replace(call=_brief(shot.call))


def _brief(call: str) -> str:
    """A long call without its longest lists, which the picture shows anyway."""
    lists = re.findall(r"\[(?:[^][]|\[[^][]*])*]", call)
    for longest in sorted(lists, key=len, reverse=True):
        if len(call) > _LONGEST_CALL:
            call = call.replace(longest, "[...]", 1)
    return call
