"""Puts what a check found into passages: the call, the mistake, the line and the pictures."""

from collections.abc import Iterator
from itertools import groupby, islice

from gridcade._core.language import later, tr
from gridcade._learn.boards import board_of
from gridcade._learn.work import State, Work
from gridcade._ui.teaching.diagrams import Heading
from gridcade._ui.teaching.prose import CodeLines, paragraph_of, read_prose
from gridcade._ui.teaching.step_view import Figure, Passage
from gridcade._ui.view import Stat, Text
from gridcade.lessons._scene import Scene, SnakeField
from gridcade.lessons._tasks import Failure

_PRINTED_LINES = 20
_REPEATS = 3  # A line that was printed more often in a row is cut to so many.
STATE_NAMES = {
    State.PASSED: later("passes"),
    State.FAILED: later("does not pass yet"),
    State.UNWRITTEN: later("not written yet"),
    State.UNCHECKED: later("not checked yet"),
}


def figure_of(scene: Scene, caption: str = "", tone: str = "quiet") -> Figure:
    field = scene.field
    if isinstance(field, SnakeField):
        size = field.size
    else:
        size = max(map(len, field.rows), default=1), len(field.rows)
    stats = tuple(Stat(label, value) for label, value in scene.figures)
    return Figure(caption, board_of(field), size, scene.structures, stats, tone)


def broken_step(work: Work, step: int) -> int | None:
    """The first step before this one that fails."""
    earlier = work.states[:step]
    return earlier.index(State.FAILED) if State.FAILED in earlier else None


def checking(work: Work) -> str:
    """Say that a check is running, and how far it has come."""
    if (step := work.step_in_check) is None:
        return tr("Checking...")
    return tr("Checking step {number} of {total}...", number=step + 1, total=len(work.states))


def summary(work: Work, step: int) -> Text | None:
    """The last check's result in one line, if it has one for this step."""
    if work.does_not_run:
        return Text(tr("Python cannot run your file yet."), "bad")
    if (broken := broken_step(work, step)) is not None:
        return Text(tr("Step {number} does not pass. Mend it first.", number=broken + 1), "bad")
    if work.next_step is None:
        return Text(tr("Every step passes. Now play on your own code!"), "good")
    state = work.states[step]
    return _own_result(state, step) if state in (State.PASSED, State.FAILED) else None


def _own_result(state: State, step: int) -> Text:
    if state == State.PASSED:
        return Text(tr("Step {number} passes.", number=step + 1), "good")
    return Text(tr("Step {number} does not pass yet.", number=step + 1), "bad")


def verdict(work: Work, step: int) -> Iterator[Passage]:
    """All that the last check found about a step."""
    state, failure = work.states[step], work.failure(step)
    if words := summary(work, step):
        yield paragraph_of(*words)
    if broken_step(work, step) is not None and state in (State.PASSED, State.FAILED):
        yield paragraph_of(*_own_result(state, step))
    if work.next_step is None:
        yield from read_prose(work.lesson.reward_text)
    elif state == State.PASSED:
        following = work.next_step
        names = {"number": following + 1, "title": work.lesson.steps[following].title}
        yield paragraph_of(tr("Next is step {number}: {title}", **names))
    elif failure and state != State.UNWRITTEN:
        yield from mistake(failure)
        return
    elif state == State.UNWRITTEN:
        yield paragraph_of(tr("This step is not written yet."), "quiet")
    elif work.report.failures:
        yield paragraph_of(tr("The check stopped before it reached this step."), "quiet")
    else:
        yield paragraph_of(tr("There is no result yet."), "quiet")
    yield from printout((failure or work.report).printed)


def printout(printed: str) -> Iterator[Passage]:
    if printed := printed.rstrip():
        yield Heading(tr("What your code printed"))
        lines = []
        for line, same in groupby(printed.split("\n")):
            first_few = [line for _ in islice(same, _REPEATS + 1)]
            lines += first_few if len(first_few) <= _REPEATS else [*first_few[:_REPEATS], "..."]
        yield CodeLines.of("\n".join(lines[-_PRINTED_LINES:]))


def mistake(failure: Failure) -> Iterator[Passage]:
    if failure.call:
        yield paragraph_of(tr("The game called `{call}`.", call=failure.call.replace("`", "'")))
    yield from read_prose(failure.message)
    if failure.line:
        yield from _line(failure.line, failure.line_text)
    if clue := failure.clue:
        yield from read_prose(clue.message)
        if clue.line != failure.line:
            yield from _line(clue.line, clue.line_text)
    yield from printout(failure.printed)  # Below the pictures, a terminal would hide it.
    for scene, caption, tone in (
        (failure.before, tr("Before"), "quiet"),
        (failure.wanted, tr("It should be"), "good"),
        (failure.got, tr("It is"), "bad"),
    ):
        if scene and (failure.before or failure.got):
            yield figure_of(scene, caption, tone)


def _line(number: int, text: str) -> Iterator[Passage]:
    yield paragraph_of(tr("Line {number} of your file:", number=number), "quiet")
    yield CodeLines.of(text.strip())
