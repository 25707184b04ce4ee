"""Draws a game just before and just after each call of its last move, for a failure's pictures."""

from dataclasses import dataclass

from gridcade._core.geometry import Direction
from gridcade.lessons._exercise import Exercise
from gridcade.lessons._guard import Stopped
from gridcade.lessons._pictures import boxes_in, plain, with_changes, without_marks
from gridcade.lessons._runs import Exercises, Run
from gridcade.lessons._scene import Scene
from gridcade.lessons._shrinking import Case


@dataclass
class Call:
    """One call into a file, with the scenes on either side of it."""

    text: str
    before: Scene | None
    # At the last `expect` before the next call. By then the exercise has taken in what was
    # returned, and has not yet gone on with the move.
    after: Scene | None = None


class FilmedRun(Run):
    """A game that keeps the `calls` of its last move, or of its start if it has no moves."""

    def __init__(self, exercises: Exercises, kind: type[Exercise], source: str, case: Case) -> None:
        self.calls: list[Call] = []
        self._last_move = len(case.moves)
        super().__init__(exercises, kind, source, case)
        if self.code:
            self.code.watcher = None

    def _set_up(self) -> None:
        self._film_if_last()
        super()._set_up()

    def _move(self, way: Direction) -> None:
        self._film_if_last()
        super()._move(way)

    def _film_if_last(self) -> None:
        if len(self.case.moves) == self._last_move:
            self.exercise.code.watcher = self._note

    def _note(self, call: str | None) -> None:
        scene = self._glimpse()
        if self.calls and not (call and self.calls[-1].after):
            self.calls[-1].after = scene
        if call:
            self.calls.append(Call(call, scene))

    def _glimpse(self) -> Scene | None:
        """The scene in the middle of a move, when an exercise need not be able to draw one."""
        code = self.exercise.code
        call, code.watcher = code.last_call, None  # Drawing may make calls of its own.
        try:
            return plain(self.exercise.scene())
        except (Exception, Stopped, SystemExit):
            return None
        finally:
            code.last_call, code.watcher = call, self._note


def pictures(theirs: FilmedRun, ours: FilmedRun) -> tuple[Scene | None, Scene | None, Scene | None]:
    """The scene before the student's failing call, and ours and theirs after it.

    A picture is None if it would be empty, would only repeat another, or is of a different game.
    """
    got, wanted = theirs.scene(), ours.answers_scene()
    before = ours_before = None
    numbers = [number for number, call in enumerate(theirs.calls) if call.text == theirs.call]
    if numbers:
        before = theirs.calls[numbers[-1]].before
        same = next(iter(ours.calls[numbers[-1] :]), None)
        if not same or function_of(same.text) != function_of(theirs.call):
            return None, None, got
        ours_before, wanted = same.before, same.after or wanted
    # A bot steers, so the worked answer's game may have gone another way.
    is_same_game = not (before and ours_before) or before.field == ours_before.field
    is_wanted_shown = is_same_game and wanted != got
    is_repeat = before and any(_repeats(before, each) for each in (wanted, got) if each)
    # As when the call is the one that makes the structure.
    is_empty = not theirs.case.moves or (before and before.structures and not boxes_in(before))
    return (
        None if is_repeat or is_empty else before,
        with_changes(ours_before, wanted) if is_wanted_shown else None,
        got and with_changes(before, got),
    )


def function_of(call: str) -> str:
    return call.partition("(")[0].rpartition(".")[2]


def _repeats(scene: Scene, other: Scene) -> bool:
    is_alike = without_marks(scene.structures) == without_marks(other.structures)
    return is_alike and scene.field == other.field and set(scene.figures) <= set(other.figures)
