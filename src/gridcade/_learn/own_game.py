"""A game that a student's code runs, apart from the screen, and what is shown of its costs."""

from gridcade._core.language import tr
from gridcade._core.rng import fresh_seed
from gridcade._ui.context import Context
from gridcade._ui.screen import Request
from gridcade._ui.tasks import Task
from gridcade._ui.teaching.diagrams import Count, Exhibit, Heading
from gridcade._ui.view import Stat, Table, Text
from gridcade.lessons._lesson import Lesson
from gridcade.lessons._tasks import Failure, Turn, play

_LEAST_POLL, _MOST_POLL = 0.003, 0.1  # Seconds between looks for an answer.


class OwnGame:
    """Sends moves to a lesson's reward game, one at a time, and keeps the latest answer."""

    turn: Turn  # Once the first answer has come, unless that was a failure.

    def __init__(
        self, context: Context, lesson: Lesson, source: str, leave_for_next: Request = None
    ) -> None:
        self.leave_for_next = leave_for_next  # What the lesson's screen does to open the next.
        self.context, self.lesson, self.source = context, lesson, source
        self.failure: Failure | None = None
        self._seed = fresh_seed()
        self._task: Task[Turn] | None = None
        self.send("")

    @property
    def is_busy(self) -> bool:
        return self._task is not None

    @property
    def is_over(self) -> bool:
        return self.failure is not None or self.turn.over

    @property
    def waited(self) -> float:
        """For how many seconds an answer has been awaited."""
        return self.context.clock() - self._sent_at if self._task else 0

    def next_look(self) -> float:
        """When to call `collect`. Every look redraws the screen, so they grow rarer."""
        return self.context.clock() + min(_MOST_POLL, max(_LEAST_POLL, self.waited / 4))

    def send(self, moves: str) -> None:
        """Ask for the game after these moves, which are all of them from its start."""
        self.moves, self._sent_at = moves, self.context.clock()
        folder = self.lesson.folder
        self._task = self.context.start_apart(play, folder, self.source, self._seed, moves)

    def collect(self) -> bool:
        """Take the answer, and return whether there was one."""
        if not (self._task and self._task.is_done):
            return False
        task, self._task = self._task, None
        try:
            turn = task.answer()
        except Exception as error:  # A teacher's exercise may raise anything.
            self.failure = Failure(str(error))
            return True
        if turn:
            self.turn = turn
        self.failure = turn.failure if turn else Failure(task.failure)
        return True

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def panel(self) -> tuple[Stat, ...]:
        """The scene's figures, and the last move's first cost. There is no room for more."""
        stats = [Stat(label, value) for label, value in self.turn.scene.figures]
        for theirs, ours in self._costs()[:1]:
            value = _beside(theirs.last, ours.last)
            stats.append(Stat(theirs.label, value, brief=f"{theirs.last}/{ours.last}"))
        return tuple(stats)

    def exhibits(self) -> tuple[Exhibit, ...]:
        """The student's structures, and what the last move cost."""
        exhibits: list[Exhibit] = []
        for title, holds in self.turn.scene.structures:
            exhibits += [Heading(title), holds]
        exhibits += [Heading(tr("This move"))] if self._costs() else []
        for theirs, ours in self._costs():
            exhibits.append(Text(f"{theirs.label}: {_beside(theirs.last, ours.last)}"))
        return tuple(exhibits)

    def totals(self) -> Table:
        """The scene's figures, and what the whole game cost."""
        costs = ((a.label, _beside(a.total, b.total)) for a, b in self._costs())
        return Table((*self.turn.scene.figures, *costs))

    def _costs(self) -> list[tuple[Count, Count]]:
        return list(zip(self.turn.theirs, self.turn.ours, strict=False))


def _beside(theirs: int, ours: int) -> str:
    return tr("{theirs} (ours {ours})", theirs=theirs, ours=ours)
