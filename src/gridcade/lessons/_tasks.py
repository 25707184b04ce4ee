"""The tasks that run a lesson's code. `Context.start_apart` runs them away from the game.

A student's mistake is part of a task's answer. A fault in the lesson raises `GridcadeError`.
"""

import time
from pathlib import Path
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.language import language, later, tr
from gridcade._core.rng import Rng
from gridcade._ui.tasks import Channel
from gridcade._ui.teaching.diagrams import Count
from gridcade.lessons._checking import Checker, Failure, is_unwritten
from gridcade.lessons._counting import COST_NAMES
from gridcade.lessons._lesson import BUNDLED, Lesson, load_lesson, with_plain_line_ends
from gridcade.lessons._pictures import with_changes
from gridcade.lessons._runs import Exercises, Run
from gridcade.lessons._scene import Scene, SnakeField
from gridcade.lessons._shrinking import Case
from gridcade.snake import load_rules

__all__ = ["Failure", "Report", "Shot", "Turn", "check", "live_picture", "play"]

_MOST_SHOTS = 30
_PATIENCE = 60  # Seconds for which a slow check tells its runner that it is still at work.
_SLOWEST = 10_000  # The lines that a slow phone runs in a second. So many earn one second more.
_LONG_STEP = 3000  # A step with more moves than this keeps a student waiting.
_COUNT_NAMES = (later("Lines run"), *COST_NAMES)


class Report(NamedTuple):
    """A check's result: for each step that has been checked, None if it passed."""

    failures: tuple[Failure | None, ...]
    printed: str = ""  # In the first failure's game, or else in the last step's first game.


class Shot(NamedTuple):
    """One moment of a live picture."""

    scene: Scene
    call: str = ""


class Turn(NamedTuple):
    """The reward game after some moves, with what the student's code and ours have cost."""

    scene: Scene
    speed: float
    over: bool
    won: bool = False
    theirs: tuple[Count, ...] = ()
    ours: tuple[Count, ...] = ()
    failure: Failure | None = None
    cause: str = ""  # The value of the `Cause` of the snake's death, if that ended the game.


def check(channel: Channel, folder: Path, source: str, at_step: int | None = None) -> Report:
    """Check each step in turn. The report so far is the task's progress.

    For a student who is `at_step`, it stops before a long later step if one has already failed.
    """
    lesson, source = load_lesson(folder), with_plain_line_ends(source)
    exercises, starter, report = Exercises(lesson), lesson.source("starter"), Report(())
    kinds = [exercises.named(step.exercise) for step in lesson.steps]
    exercises.named(lesson.reward)  # So that its author hears of a fault before a student does.
    told = time.monotonic()
    until = told + _PATIENCE

    def keep_alive(lines: int) -> None:
        """On a slow machine, one game can take longer than a runner waits in silence."""
        nonlocal told, until
        until += lines / _SLOWEST
        if told + 1 < (now := time.monotonic()) < until:
            told = now
            channel.report(report)

    for number, kind in enumerate(kinds, 1):
        is_long = kind.boards * kind.games * kind.most_moves > _LONG_STEP
        if at_step is not None and number > at_step + 1 and is_long and any(report.failures):
            break
        if source == exercises.answer and lesson.folder.parent != BUNDLED:
            _try_picture(channel, lesson, number - 1)
        checker = Checker(exercises, kind, source)
        checker.on_work = keep_alive
        failure = checker.first_failure()
        if failure and is_unwritten(starter, source, number, failure.call):
            failure = failure._replace(is_unwritten=True)
        failures = (*report.failures, failure)
        first = next(filter(None, failures), None)
        report = Report(failures, first.printed if first else checker.printed)
        channel.report(report)
        if channel.is_set():
            break
    return report


def _try_picture(channel: Channel, lesson: Lesson, step: int) -> None:
    """Raise any fault of a live picture, for an author who checks the worked answer."""
    field = live_picture(channel, lesson.folder, step)[0].scene.field
    if isinstance(field, SnakeField):
        try:
            load_rules(field.variant)
        except GridcadeError as error:
            raise lesson.fault_at(r"SnakeField\(", error.cause, "exercises.py") from None


def live_picture(channel: Channel, folder: Path, step: int) -> list[Shot]:
    """A short game of a step's exercise, played by the worked answer."""
    exercises = Exercises(load_lesson(folder))
    kind = exercises.named(exercises.lesson.steps[step].exercise)
    game, rng = Run(exercises, kind, exercises.answer, Case(kind.picture_board, 1)), Rng(1)
    shots = [Shot(game.answers_scene())]
    while game.is_going and len(shots) < _MOST_SHOTS:
        game.move_as_suggested(rng)
        shots.append(Shot(game.answers_scene(), game.call))
    befores = [None, *(shot.scene for shot in shots[:-1])]
    return [
        shot._replace(scene=with_changes(before, shot.scene))
        for before, shot in zip(befores, shots, strict=True)
    ]


def play(channel: Channel, folder: Path, source: str, seed: int, moves: str) -> Turn:
    """The reward game after these moves. If they go on from the last, only the new are made."""
    key = folder, source, seed, language()
    reward = _playing.pop(key, None)
    _playing.clear()
    if reward is None or not moves.startswith(reward.moves):
        reward = _Reward(folder, with_plain_line_ends(source), seed)
    turn = reward.after(moves)
    _playing[key] = reward
    return turn


class _CountedGame:
    """One side of the reward game, with what its moves have cost."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._last = self._totals = (0,) * len(_COUNT_NAMES)

    def move(self, letter: str) -> None:
        self._last = (0,) * len(_COUNT_NAMES)
        if self.run.is_going and (code := self.run.code):
            lines = code.lines
            code.take_cost()  # Starting and drawing are no part of a move.
            self.run.move(letter)
            self._last = (code.lines - lines, *code.take_cost())
            self._totals = tuple(map(sum, zip(self._totals, self._last, strict=True)))

    def counts(self) -> tuple[Count, ...]:
        return tuple(map(Count, map(tr, _COUNT_NAMES), self._last, self._totals))


class _Reward:
    """The reward game on the student's code, with the worked answer making the same moves."""

    def __init__(self, folder: Path, source: str, seed: int) -> None:
        self.moves = ""
        exercises = Exercises(load_lesson(folder))
        kind, start = exercises.named(exercises.lesson.reward), Case(None, seed)
        self._checker = Checker(exercises, kind, source)
        self._theirs = _CountedGame(Run(exercises, kind, source, start, shows_calls=False))
        self._ours = _CountedGame(Run(exercises, kind, exercises.answer, start, shows_calls=False))
        self._unmarked: Scene | None = None  # After `moves`, if it has been drawn.
        self._scene = self._ours.run.answers_scene()
        self._failure: Failure | None = None

    def after(self, moves: str) -> Turn:
        game, new = self._theirs.run, moves[len(self.moves) :]
        for number, letter in enumerate(new, 1):
            if game.is_going:
                is_last = number == len(new)
                before = (self._unmarked or game.scene()) if is_last else None
                self._theirs.move(letter)
                self._ours.move(letter)
                self._unmarked = None
                if is_last:
                    self._draw(before)
        self.moves = moves
        if self._unmarked is None:
            self._draw(None)
        if self._ours.run.mistake:
            self._ours.run.answers_scene()
        if game.mistake and not self._failure:
            self._failure = self._checker.describe(game)
        is_over = not game.is_going
        death = game.exercise.death if is_over and not game.mistake else None
        return Turn(
            self._scene,
            float(self._ours.run.exercise.speed),
            is_over,
            is_over and not game.mistake and bool(game.exercise.won),
            self._theirs.counts(),
            self._ours.counts(),
            self._failure,
            death.cause.value if death else "",
        )

    def _draw(self, before: Scene | None) -> None:
        self._unmarked = self._theirs.run.scene()
        if self._unmarked:
            self._scene = with_changes(before, self._unmarked)


_playing: dict[tuple[Path, str, int, str], _Reward] = {}  # At most one: the game being played.
