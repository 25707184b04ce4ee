"""The warning that a Sokoban game can no longer be won.

A stuck box is seen at once. The solver's tests take longer, so they run as a task once the player
pauses, and a push never waits for them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._ui.context import Context
from gridcade._ui.tasks import Channel, Task
from gridcade.sokoban import Game, Level
from gridcade.sokoban._facade import lost_boxes

if TYPE_CHECKING:
    from gridcade.sokoban._facade import Deadlock

# The pause after a move before the task starts, and between looks for its answer.
POLL_SECONDS = 0.04


class DeadlockWarning:
    """What is known to be wrong with one game. Call `update` when its boxes have moved."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._is_shown = self._is_tested = False
        self._stuck: set[Point] = set()
        self._task: Task[Deadlock | None] | None = None
        # The task's last find, and the moves up to the push that lost. It holds while they stand.
        self._found: Deadlock | None = None
        self._losing_moves = ""
        self._undone_to: str | None = None

    @property
    def is_pending(self) -> bool:
        """Whether `poll` has work to do."""
        is_wanted = self._is_shown or self._undone_to is not None
        return is_wanted and self._game.pushes > 0 and not (self._is_tested or self._stuck)

    @property
    def kind(self) -> str | None:
        """The kind of deadlock to warn of, if there is one."""
        if self._stuck:
            return "stuck"
        return self._found.kind if self._found and self._is_shown else None

    def marks(self) -> dict[Point, str]:
        if self._stuck or not (self._found and self._is_shown):
            return dict.fromkeys(self._stuck, "lost")
        kind, boxes, squares, _ = self._found
        marks = dict.fromkeys(squares, "dead" if kind == "corral" else "lost")
        return marks | dict.fromkeys(boxes & self._game.boxes, "lost")

    def text(self) -> str:
        match self.kind:
            case "corral":
                return tr("Deadlock: an area is shut off.")
            case "goals":
                return tr("Deadlock: a goal can get no box.")
            case "boxes":
                return tr("Deadlock: too few goals for these boxes.")
        return tr("Deadlock: a box is stuck.")

    def update(self, is_shown: bool) -> None:
        game = self._game
        if self._task:
            self._task.cancel()
        self._task, self._is_tested, self._is_shown = None, False, is_shown
        self._stuck = lost_boxes(game.level, game.boxes) if is_shown else set()
        if self._found and not game.lurd.startswith(self._losing_moves):
            self._found = None

    def is_lost(self) -> bool:
        """Whether the last push is known to have left the game lost, even with warnings off."""
        game = self._game
        if self._found and game.pushes >= self._found.since:
            return True
        return game.pushes > 0 and game.is_deadlocked()

    def go_on_undoing(self) -> None:
        """Have `poll` say if this position is lost too, provided that the player stays in it."""
        self._undone_to = self._game.lurd

    def poll(self, context: Context) -> bool:
        """Start the task, or take its answer. Returns whether there is more to undo."""
        game = self._game
        if self._task is None:
            position = game.level.rows, game.player, game.boxes, game.lurd
            self._task = context.start(find_deadlock, *position)
        if not self._task.is_done:
            return False
        if found := self._task.answer():
            since = min(found.since, (self._found or found).since)
            pushes = [index for index, letter in enumerate(game.lurd) if letter.isupper()]
            self._found = found._replace(since=since)
            self._losing_moves = game.lurd[: pushes[since - 1] + 1]
        undone_to, self._undone_to, self._is_tested = self._undone_to, None, True
        return bool(found) and undone_to == game.lurd


def find_deadlock(
    channel: Channel, rows: tuple[str, ...], player: Point, boxes: frozenset[Point], lurd: str
) -> Deadlock | None:
    """Run the solver's deadlock tests on a position, as a background task."""
    from gridcade.sokoban._facade import diagnose  # Late, so that no move waits for it to load.

    return diagnose(Level(rows), player, boxes, lurd, channel)
