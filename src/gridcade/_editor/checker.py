"""What is wrong with a drawing and, in the background, whether it can be won."""

from functools import partial

from gridcade._core.language import tr
from gridcade._editor.document import Document, Problem
from gridcade._editor.drawing import Drawing
from gridcade._ui.jobs import Job
from gridcade._ui.view import Text

# While the brush is moving, the judging does not start, nor the checks on a large drawing.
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
        self._job: Job[Text] | None = None
        self._result: Text | None = None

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
            if not (self._document.ready or self.problem):
                self._job = Job(partial(self._document.judge, self._drawing))
                self.deadline = now + _LOOKS_EVERY / 4

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self.deadline = None

    def report(self) -> Text:
        if self.problem:
            return Text(self.problem.text, "bad")
        if self._document.ready:
            return Text(tr(self._document.ready), "good")
        return self._result or Text(tr("Can it be won? Thinking..."), "quiet")
