"""What is wrong with a drawing and, in the background, whether it can be won."""

import threading
from functools import partial

from gridcade._core.language import tr
from gridcade._editor.document import Document, Problem, Verdict
from gridcade._editor.drawing import Drawing
from gridcade._ui.jobs import Job
from gridcade._ui.view import Text

# While the brush is moving, the judging does not start, nor the checks on a large drawing.
_REST = 0.25
_LONG_REST = 1.0  # A large drawing's checks slow the brush, so they wait out a run of clicks too.
_LARGE = 2500
_LOOKS_EVERY = 0.1


def _is_large(drawing: Drawing) -> bool:
    return drawing.width * drawing.height >= _LARGE


class Checker:
    """A large drawing's problems are looked for in the background too, as that takes long."""

    def __init__(self, document: Document) -> None:
        self.problem: Problem | None = None
        self.deadline: float | None = None
        self._document = document
        self._drawing: Drawing | None = None
        self._job: Job[Problem | Verdict] | None = None
        self._stopped: Job[Problem | Verdict] | None = None
        self.verdict: Verdict | None = None

    def look_at(self, drawing: Drawing, now: float) -> None:
        self.stop()
        self._drawing, self.verdict = drawing, None
        self.deadline = now + (_LONG_REST if _is_large(drawing) else _REST)
        self.problem = None if _is_large(drawing) else self._document.problem(drawing)

    def tick(self, now: float) -> None:
        self.deadline = None
        if self._job and self._job.is_done:
            self._take(self._job.answer())
        elif self._job or (self._stopped and not self._stopped.is_done):
            # One job at a time, or those that are slow to stop would crowd out the brush.
            self.deadline = now + _LOOKS_EVERY
        elif self._drawing and self._needs_a_job(self._drawing):
            self._job = Job(partial(self._check, self._drawing))
            self.deadline = now + _LOOKS_EVERY / 4

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
            self._stopped = self._job
        self._job = self.deadline = None

    def report(self) -> Text:
        if self.problem:
            return Text(self.problem.text, "bad")
        if self._document.ready:
            return Text(tr(self._document.ready), "good")
        if self.verdict:
            return self.verdict.text
        return Text(tr("Can it be won? Thinking..."), "quiet")

    def _needs_a_job(self, drawing: Drawing) -> bool:
        return _is_large(drawing) or not (self._document.ready or self.problem)

    def _check(self, drawing: Drawing, stop: threading.Event) -> Problem | Verdict:
        if _is_large(drawing) and (problem := self._document.problem(drawing)):
            return problem
        if stop.is_set():
            return Verdict(Text(""))  # Nobody is waiting for it.
        return self._document.judge(drawing, stop)

    def _take(self, answer: Problem | Verdict) -> None:
        self._job = None
        if isinstance(answer, Problem):
            self.problem = answer
        else:
            self.verdict = answer
