"""A student's work on one lesson: the text of their file, and what its last check found."""

from enum import Enum, auto
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._core.writing import stamp, write_file, write_numbered
from gridcade._store.backup_file import EARLIER
from gridcade._ui.context import Context
from gridcade._ui.tasks import Task
from gridcade.lessons._lesson import Lesson
from gridcade.lessons._tasks import Failure, Report, check
from gridcade.lessons._workbook import Workbook, starter_text

WATCH_TIME = 0.25  # Seconds between looks at a file.
TASK_TIME = 0.05  # And at a task.
_HELD = "lessons opened from files"  # The key in the choices.


class State(Enum):
    """What is known of one step."""

    PASSED = auto()
    FAILED = auto()
    UNWRITTEN = auto()
    UNCHECKED = auto()


class Work:
    """Follows the student's file for a lesson, and has it checked away from the game."""

    def __init__(self, context: Context, lesson: Lesson, workbook: Workbook) -> None:
        self.lesson, self.workbook = lesson, workbook
        self.path = workbook.path(lesson)
        self.text: str | None = None  # None until the file has been read.
        self.fault = ""  # Why the file cannot be read or written just now.
        self.report = Report(())
        self.checked_text: str | None = None  # What the report is about.
        self.checks = 0  # How many have finished.
        self._context = context
        self._running: tuple[Task[Report], str] | None = None
        self._wanted: str | None = None  # The text to check next.
        self._at_step: int | None = None  # Where the student last asked for a check.
        self._seen = self._taken = stamp(self.path)
        if self._seen:
            self._read()

    @property
    def is_checking(self) -> bool:
        return self._running is not None or self._wanted is not None

    @property
    def is_unknown(self) -> bool:
        """Whether the first check has yet to say what passes."""
        return self.is_checking and not self.checks

    @property
    def step_in_check(self) -> int | None:
        """The step that the running check has reached, once it has told."""
        so_far = self._running[0].progress if self._running else None
        if not isinstance(so_far, Report):
            return None
        return min(len(so_far.failures), len(self.lesson.steps) - 1)

    @property
    def does_not_run(self) -> bool:
        """Whether one mistake, such as a typo, stops the whole file, so that no step was tried."""
        first, *others = self.report.failures or (None,)
        if first is None or first.call or not first.line:
            return False
        return all(other and not other.call and other.line == first.line for other in others)

    @property
    def states(self) -> list[State]:
        known = [] if self.does_not_run else list(map(_state_of, self.report.failures))
        return known + [State.UNCHECKED] * (len(self.lesson.steps) - len(known))

    @property
    def next_step(self) -> int | None:
        """The first step that does not pass."""
        return next((n for n, state in enumerate(self.states) if state != State.PASSED), None)

    def failure(self, step: int) -> Failure | None:
        return self.report.failures[step] if step < len(self.report.failures) else None

    def begin(self) -> None:
        """Write the starter file if there is no file. Raises GridcadeError if it cannot."""
        if self._context.edits_code and not self.path.exists():
            # Stored now, it would count as newer than the student's work in a backup.
            self.text = starter_text(self.lesson)
        elif self.workbook.start(self.lesson) or self.text is None:
            self._seen = self._taken = stamp(self.path)
            self._read()

    def check(self, at_step: int | None = None) -> None:
        """Check the text as it is now, after any check that is running."""
        self._at_step = at_step
        self._hold(False)
        self._wanted = self.text
        self.poll()

    def keep(self, text: str) -> None:
        """Store what has been typed in our own editor. It is not run."""
        self.text = text
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_file(self.path, text.encode(errors="replace"), MB, replace=True)
            self.fault, self._taken = "", stamp(self.path)
        except GridcadeError as error:
            self.fault = sentence(error.cause)

    def replace(self, text: str) -> None:
        """Put another text in place of the student's, which is kept. It runs only when asked."""
        if self.text and self.text not in (text, starter_text(self.lesson)):
            (earlier := self.path.parent / EARLIER).mkdir(exist_ok=True)
            write_numbered(earlier / self.path.name, self.text.encode(errors="replace"))
        self._hold(True)
        self.report, self.checked_text = Report(()), None
        self._running = self._wanted = None
        self.keep(text)

    def take_restored(self) -> bool:
        """Read the file again if a backup has replaced what our editor stored. Returns whether."""
        if not self._context.edits_code or (seen := stamp(self.path)) in (None, self._taken):
            return False
        self._taken = seen
        self._read()
        return True

    def earlier_files(self) -> list[Path]:
        """The texts that have been replaced, with the latest first."""
        found = (self.path.parent / EARLIER).glob(f"{self.path.stem}-*.py")
        return sorted(found, key=lambda path: (len(path.name), path.name), reverse=True)

    def watch(self) -> None:
        """Pick up a save, once the file has stayed the same for two looks and so is whole."""
        seen, self._seen = self._seen, stamp(self.path)
        if seen != self._seen or seen == self._taken:
            return
        self._taken = seen
        if seen:
            self._read()
        else:
            self.fault = tr(
                "The file has gone. Put it back, or open the lesson again for a new one."
            )

    def poll(self) -> None:
        """Take a finished check's report, and start the next check."""
        if self._running and self._running[0].is_done:
            (task, self.checked_text), self._running = self._running, None
            self.report = _report_of(task, len(self.lesson.steps))
            self.checks += 1
        if self._wanted is not None and not self._running:
            task = self._context.start_apart(check, self.lesson.folder, self._wanted, self._at_step)
            self._running, self._wanted = (task, self._wanted), None

    def _read(self) -> None:
        try:
            self.text, self.fault = self.workbook.read(self.lesson), ""
        except GridcadeError as error:
            self.fault = sentence(error.cause)
            return
        is_untouched = self.checked_text is None and self.text == starter_text(self.lesson)
        if not is_untouched and self.path.name not in self._held():
            self._wanted = self.text

    def _held(self) -> list[object]:
        """The files whose text came from elsewhere, and has not been asked to run."""
        held = self._context.choices.get(_HELD) if self._context.edits_code else None
        return held if isinstance(held, list) else []

    def _hold(self, is_held: bool) -> None:
        held, name = self._held(), self.path.name
        if is_held != (name in held):
            others = [each for each in held if each != name]
            self._context.choices.set(_HELD, [*others, name] if is_held else others)


def _state_of(failure: Failure | None) -> State:
    if failure is None:
        return State.PASSED
    return State.UNWRITTEN if failure.is_unwritten else State.FAILED


def _report_of(task: Task[Report], steps: int) -> Report:
    """A finished check's report. If it was stopped, the step that it had reached fails."""
    try:
        report, why = task.answer(), task.failure
    except (GridcadeError, RuntimeError) as error:  # The second is a fault in the lesson itself.
        report, why = None, str(error)
    if report:
        return report
    so_far = task.progress if isinstance(task.progress, Report) else Report(())
    return so_far._replace(failures=(*so_far.failures[: steps - 1], Failure(why)))
