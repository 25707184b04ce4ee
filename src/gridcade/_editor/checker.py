"""Checking a drawing for problems and for a way to win, and keeping the solutions found."""

from contextlib import suppress
from pkgutil import resolve_name

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._editor.document import Document, Problem, Winnability
from gridcade._editor.drawing import Drawing
from gridcade._editor.tools import Tools
from gridcade._ui.context import Context
from gridcade._ui.tasks import Channel, Task, name_of
from gridcade._ui.view import Text

# Seconds without an edit before the background check starts.
_PAUSE = 0.25
_LONG_PAUSE = 1.0  # For a large drawing, whose checks would slow down painting.
_LARGE_AREA = 2500
_POLL_SECONDS = 0.1
SOLVER = "gridcade"  # The name credited with the solutions that the check finds.


def _is_large(drawing: Drawing) -> bool:
    return drawing.width * drawing.height >= _LARGE_AREA


class Checker:
    """Checks the drawing after each change. Slow checks run in the background after a pause."""

    def __init__(self, context: Context, document: Document) -> None:
        self.problem: Problem | None = None
        self.deadline: float | None = None
        self._context, self._document = context, document
        self._drawing: Drawing | None = None
        self._task: Task[Problem | Winnability | None] | None = None
        self._stopped: Task[Problem | Winnability | None] | None = None
        self.winnability: Winnability | None = None

    def restart(self, drawing: Drawing, now: float) -> None:
        self.stop()
        self._drawing, self.winnability = drawing, None
        self.deadline = now + (_LONG_PAUSE if _is_large(drawing) else _PAUSE)
        self.problem = None if _is_large(drawing) else self._document.problem(drawing)

    def tick(self, now: float) -> None:
        self.deadline = None
        if self._task and self._task.is_done:
            answer = self._task.answer()
            if self._task.failure:
                answer = Winnability(Text(self._task.failure, "quiet"))
            self._task = None
            if isinstance(answer, Problem):
                self.problem = answer
            else:
                self.winnability = answer
        elif self._task or (self._stopped and not self._stopped.is_done):
            # One task at a time, or cancelled ones would pile up and slow down painting.
            self.deadline = now + _POLL_SECONDS
        elif self._drawing and self._needs_background_check(self._drawing):
            kind, is_option_on = name_of(type(self._document)), self._document.is_option_on
            self._task = self._context.start(check_drawing, kind, is_option_on, self._drawing)
            self.deadline = now + _POLL_SECONDS / 4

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

    def _needs_background_check(self, drawing: Drawing) -> bool:
        return _is_large(drawing) or not (self._document.ready or self.problem)


def check_drawing(
    channel: Channel, document_type: str, is_option_on: bool, drawing: Drawing
) -> Problem | Winnability | None:
    """Look for a large drawing's problems, then for a way to win. Runs as a background task."""
    document: Document = resolve_name(document_type)(None)
    document.is_option_on = is_option_on
    if _is_large(drawing) and (problem := document.problem(drawing)):
        return problem._replace(cells=tuple(problem.cells))
    return None if channel.is_set() else document.judge(drawing, channel)


def attach_solution_quietly(tools: Tools, winnability: Winnability) -> None:
    """Attach the solver's solution to a redrawn level. Merely viewing a level changes nothing."""
    document, sheet = tools.document, tools.sheet
    saved = document.saved.get(sheet)
    is_redrawn = saved is None or saved.rows != tools.drawing.rows
    if winnability.solution and is_redrawn and not document.solution_counts(sheet):
        with suppress(GridcadeError):
            tools.history.replace_now(document.with_solution(sheet, winnability.solution, SOLVER))


def attach_solution(tools: Tools, moves: str, solver: str = "") -> Text:
    """Attach a solution to the drawing, as an undoable change. Returns a message for the player."""
    if not moves:
        return Text(tr("No solution has been found yet."), "quiet")
    try:
        drawing = tools.document.with_solution(tools.sheet, moves, solver)
    except GridcadeError as error:
        return Text(sentence(error.cause), "bad")
    if drawing == tools.drawing:
        return Text(tr("The level already has a solution as good."), "quiet")
    tools.change(drawing)
    return Text(tr("The solution will be saved with the level."), "good")
