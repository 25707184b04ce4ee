"""The tasks that run a lesson's code. `Context.start_apart` runs them away from the game."""

from pathlib import Path
from typing import Any, NamedTuple

from gridcade._core.geometry import BY_LETTER
from gridcade._core.rng import Rng
from gridcade._ui.diagrams import Count
from gridcade._ui.tasks import Channel
from gridcade.lessons._code import Code, MistakeError
from gridcade.lessons._exercise import Exercise
from gridcade.lessons._lesson import Lesson, load_lesson
from gridcade.lessons._scene import Scene


class Failure(NamedTuple):
    """The first thing that went wrong, in the shortest game that shows it."""

    message: str  # What should have happened and what did, or else what kind of error it was.
    line: int | None = None
    line_text: str = ""
    call: str = ""
    moves: str = ""  # The letters of that game's moves.
    before: Scene | None = None
    wanted: Scene | None = None
    got: Scene | None = None
    is_unwritten: bool = False  # The step's function is still as the starter has it.


class Report(NamedTuple):
    """A check's result: for each step that has been checked, None if it passed."""

    failures: tuple[Failure | None, ...]
    printed: str = ""  # The end of what the code printed.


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


def check(channel: Channel, folder: Path, source: str) -> Report:
    """Check each step in turn. The report so far is the task's progress."""
    lesson, failures = load_lesson(folder), []
    for step in lesson.steps:
        failures.append(_first_failure(lesson, step.exercise, source))
        channel.report(Report(tuple(failures)))
    return Report(tuple(failures))


def live_picture(channel: Channel, folder: Path, step: int) -> list[Shot]:
    """A short game of a step's exercise, played by the worked answer."""
    lesson = load_lesson(folder)
    kind = _exercises(lesson)[lesson.steps[step].exercise]
    exercise = _started(lesson, kind, lesson.source("answer"), kind.picture_board, 1)
    rng, shots = Rng(1), [Shot(exercise.scene())]
    while not exercise.over and len(shots) < 30:
        exercise.move(exercise.suggest(rng))
        shots.append(Shot(exercise.scene(), exercise.code.last_call))
    return shots


def play(channel: Channel, folder: Path, source: str, seed: int, moves: str) -> Turn:
    """The reward game after these moves."""
    lesson = load_lesson(folder)
    exercise = _started(lesson, _exercises(lesson)[lesson.reward], source, None, seed)
    for letter in moves:
        exercise.move(BY_LETTER[letter])
    return Turn(exercise.scene(), exercise.speed, exercise.over)


def _exercises(lesson: Lesson) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "exercises"}
    exec(compile(lesson.source("exercises"), lesson.folder / "exercises.py", "exec"), names)
    return names


def _started(
    lesson: Lesson, kind: type[Exercise], source: str, board: int | None, seed: int
) -> Exercise:
    exercise = kind(Code(source, lesson.file_name, lesson.words), board, seed)
    exercise.start()
    return exercise


def _first_failure(lesson: Lesson, name: str, source: str) -> Failure | None:
    kind = _exercises(lesson)[name]
    games = []
    for board in range(kind.boards):
        for seed in range(kind.games):
            rng, moves = Rng(seed), ""
            try:
                exercise = _started(lesson, kind, source, board, seed)
                while not exercise.over and len(moves) < kind.most_moves:
                    way = exercise.suggest(rng)
                    moves += way.value[0]
                    exercise.move(way)
            except MistakeError as error:
                return Failure(error.message, error.line, moves=moves)
            games.append(exercise)
    try:
        games[-1].judge(games)
    except MistakeError as error:
        return Failure(error.message, error.line)
    return None
