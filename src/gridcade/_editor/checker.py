"""What is wrong with a drawing and, in the background, whether it can be won."""

from gridcade._core.language import tr
from gridcade._editor.document import Document, Problem, Winnability
from gridcade._editor.drawing import Drawing
from gridcade._ui.context import Context
from gridcade._ui.tasks import Channel, Task, find, name_of
from gridcade._ui.view import Text

# While the brush is moving, the judging does not start, nor the checks on a large drawing.
_REST = 0.25
_LONG_REST = 1.0  # A large drawing's checks slow the brush, so they wait out a run of clicks too.
_LARGE = 2500
_LOOKS_EVERY = 0.1


def _is_large(drawing: Drawing) -> bool:
    return drawing.width * drawing.height >= _LARGE


class Checker:
    """Checks the drawing after each change. Slow checks go to a task once the brush rests."""

    def __init__(self, context: Context, document: Document) -> None:
        self.problem: Problem | None = None
        self.deadline: float | None = None
        self._context, self._document = context, document
        self._drawing: Drawing | None = None
        self._task: Task[Problem | Winnability | None] | None = None
        self._stopped: Task[Problem | Winnability | None] | None = None
        self.winnability: Winnability | None = None

    def look_at(self, drawing: Drawing, now: float) -> None:
        self.stop()
        self._drawing, self.winnability = drawing, None
        self.deadline = now + (_LONG_REST if _is_large(drawing) else _REST)
        self.problem = None if _is_large(drawing) else self._document.problem(drawing)

    def tick(self, now: float) -> None:
        self.deadline = None
        if self._task and self._task.is_done:
            answer, self._task = self._task.answer(), None
            if isinstance(answer, Problem):
                self.problem = answer
            else:
                self.winnability = answer
        elif self._task or (self._stopped and not self._stopped.is_done):
            # One task at a time, or those that are slow to stop would crowd out the brush.
            self.deadline = now + _LOOKS_EVERY
        elif self._drawing and self._needs_a_task(self._drawing):
            kind, is_option_on = name_of(type(self._document)), self._document.is_option_on
            self._task = self._context.start(check_drawing, kind, is_option_on, self._drawing)
            self.deadline = now + _LOOKS_EVERY / 4

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._stopped = self._task
        self._task = self.deadline = None

    def report(self) -> Text:
        if self.problem:
            return Text(self.problem.text, "bad")
        if self._document.ready:
            return Text(tr(self._document.ready), "good")
        if self.winnability:
            return self.winnability.text
        return Text(tr("Can it be won? Thinking..."), "quiet")

    def _needs_a_task(self, drawing: Drawing) -> bool:
        return _is_large(drawing) or not (self._document.ready or self.problem)


def check_drawing(
    channel: Channel, document_type: str, is_option_on: bool, drawing: Drawing
) -> Problem | Winnability | None:
    """The task that looks for a large drawing's problems, and then for a way to win."""
    document: Document = find(document_type)(None)
    document.is_option_on = is_option_on
    if _is_large(drawing) and (problem := document.problem(drawing)):
        return problem._replace(cells=tuple(problem.cells))
    return None if channel.is_set() else document.judge(drawing, channel)
