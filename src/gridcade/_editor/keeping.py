"""Keeping the solutions that the check and play-tests find."""

from contextlib import suppress

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._editor.document import Winnability
from gridcade._editor.tools import Tools
from gridcade._ui.view import Text

SOLVER = "gridcade"  # The maker of the solutions that the check finds.


def keep_unasked(tools: Tools, winnability: Winnability) -> None:
    """Only for a board that has been redrawn, so that to look through a file does not change it."""
    document, sheet = tools.document, tools.sheet
    saved = document.saved.get(sheet)
    is_redrawn = saved is None or saved.rows != tools.drawing.rows
    if winnability.solution and is_redrawn and not document.solution_counts(sheet):
        with suppress(GridcadeError):
            tools.history.touch_up(document.with_solution(sheet, winnability.solution, SOLVER))


def keep(tools: Tools, moves: str, solver: str = "") -> Text:
    """As a change that can be undone. Returns what to tell the player."""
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
