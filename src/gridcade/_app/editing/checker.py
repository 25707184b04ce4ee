"""What is wrong with a drawing and, from the solver in the background, whether it can be won."""

from gridcade._app.editing.document import Document, Problem
from gridcade._app.editing.drawing import Drawing
from gridcade._app.editing.levels import level_of
from gridcade._app.jobs import Job
from gridcade._app.view import Text
from gridcade._core.language import tr
from gridcade.sokoban import Result, Status, solve
from gridcade.sokoban._moves import counts
from gridcade.sokoban._solver import hush_slow_warning

_PATIENCE = 30
# While the brush is moving, the solver does not start, nor the checks on a large drawing.
_REST = 0.25
_LARGE = 2500
_LOOKS_EVERY = 0.1


def _is_large(drawing: Drawing) -> bool:
    return drawing.width * drawing.height >= _LARGE


class Checker:
    def __init__(self, document: Document) -> None:
        self.problem: Problem | None = None
        self.deadline: float | None = None
        self._document = document
        self._drawing: Drawing | None = None
        self._job: Job[Result] | None = None
        self._result: Result | None = None

    def look_at(self, drawing: Drawing, now: float) -> None:
        self.stop()
        self._drawing, self._result, self.deadline = drawing, None, now + _REST
        self.problem = None if _is_large(drawing) else self._document.problem(drawing)

    def tick(self, now: float) -> None:
        self.deadline = None
        if self._job and self._job.is_done:
            self._result, self._job = self._job.answer(), None
        elif self._job:
            self.deadline = now + _LOOKS_EVERY
        elif self._drawing:
            if _is_large(self._drawing):
                self.problem = self._document.problem(self._drawing)
            if self._document.game == "sokoban" and not self.problem:
                level = level_of(self._drawing)
                hush_slow_warning()
                self._job = Job(lambda stop: solve(level, time_limit=_PATIENCE, cancel=stop))
                self.deadline = now + _LOOKS_EVERY / 4

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self.deadline = None

    def report(self) -> Text:
        if self.problem:
            return Text(self.problem.text, "bad")
        if self._document.game == "snake":
            return Text(tr("The map is ready to play."), "good")
        if (result := self._result) is None:
            return Text(tr("Can it be won? Thinking..."), "quiet")
        if result.status is Status.SOLVED:
            found = counts(result.moves or 0, result.pushes or 0)
            return Text(tr("It can be won: {counts}.", counts=found), "good")
        if result.status is Status.IMPOSSIBLE:
            return Text(tr("It cannot be won."), "bad")
        return Text(tr("The solver gave up: {reason}.", reason=result.reason), "quiet")
