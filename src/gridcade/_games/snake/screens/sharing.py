"""A daily challenge's result, as a line to send to friends."""

from gridcade._core.language import tr
from gridcade._games.snake.replays import SnakeReplay
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.dialogs import Message


def share(context: Context, best: SnakeReplay, streak: int) -> Request:
    """It is shown too, as some terminals let no program copy."""
    line = tr(
        "gridcade {game}: score {score}, streak {days}",
        game=best.name(),
        score=best.score,
        days=streak,
    )
    context.copy(line)
    return Push(Message(context, tr("Copied to the clipboard"), line))
