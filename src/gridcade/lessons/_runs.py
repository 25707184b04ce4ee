"""Runs a lesson's exercises on a student's code, and tells their mistakes from the lesson's."""

from collections.abc import Callable
from inspect import isabstract
from typing import TypeVar

from gridcade._core.geometry import BY_LETTER, LETTERS, Direction
from gridcade._core.language import tr
from gridcade._core.rng import Rng
from gridcade.lessons._code import Code, MistakeError
from gridcade.lessons._exercise import Exercise, SnakeExercise
from gridcade.lessons._guard import Stopped
from gridcade.lessons._lesson import Lesson, LessonError
from gridcade.lessons._messages import frames_in, pythons_words
from gridcade.lessons._pictures import plain
from gridcade.lessons._scene import Scene
from gridcade.lessons._shrinking import Case
from gridcade.lessons._surroundings import module_names

T = TypeVar("T")

_REWARD_ROOM = 10  # The reward's board is far larger, so a call may run so many times more lines.


class Exercises:
    """A lesson with its `exercises.py` loaded."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.answer = lesson, lesson.source("answer")
        self.file = str(lesson.folder / "exercises.py")
        self._names = module_names("exercises") | {"__file__": self.file}
        source = lesson.source("exercises")
        try:
            exec(compile(source, self.file, "exec", dont_inherit=True), self._names)
        except (Exception, SystemExit) as error:
            raise self.fault(error) from error

    def named(self, name: str) -> type[Exercise]:
        kind = self._names.get(name)
        if not (isinstance(kind, type) and issubclass(kind, Exercise)):
            cause = tr("exercises.py has no `Exercise` class called `{name}`", name=name)
            raise self.lesson.fault_at(rf"(exercise|reward)\s*=\s*.{name}\b", cause)
        if isabstract(kind):
            lacking = ", ".join(sorted(kind.__abstractmethods__))
            cause = tr("the class `{name}` lacks these methods: {names}", name=name, names=lacking)
            raise self.lesson.fault_at(rf"class {name}\b", cause, "exercises.py")
        if issubclass(kind, SnakeExercise) and not hasattr(kind, "variant"):
            cause = tr("`{key}` is missing", key="variant")
            raise self.lesson.fault_at(rf"class {name}\b", cause, "exercises.py")
        for count in ("boards", "games", "most_moves", "lines_per_call", "lines_per_check"):
            if not isinstance(getattr(kind, count), int) or getattr(kind, count) < 1:
                cause = tr("`{name}` must be a whole number above 0", name=count)
                raise self.lesson.fault_at(rf"{count}\s*=", cause, "exercises.py")
        return kind

    def fault(self, error: BaseException) -> LessonError:
        """An error in `exercises.py`, for the teacher."""
        lines = [line for _, line in frames_in(error, self.file)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        return LessonError(pythons_words(error), self.file, line)


class Run:
    """One game of an exercise on one file. It ends at its first `mistake`, which it keeps."""

    exercise: Exercise

    def __init__(
        self,
        exercises: Exercises,
        kind: type[Exercise],
        source: str,
        case: Case,
        shows_calls: bool = True,
    ) -> None:
        """Start the game and make the case's moves."""
        self.exercises, self.kind = exercises, kind
        self.case = case._replace(moves="")  # With the moves that have been made.
        self.code: Code | None = None
        self.mistake: MistakeError | None = None
        self.call = ""  # The last that a move made. Drawing a scene may make others.
        self._fault: LessonError | None = None  # The mistake, if `exercises.py` itself raised it.
        self._is_over = True
        self._attempt(lambda: self._start(source, shows_calls))
        for letter in case.moves:
            self.move(letter)

    @property
    def is_going(self) -> bool:
        return not (self.mistake or self._is_over)

    @property
    def lines(self) -> int:
        return self.code.lines if self.code else 0

    def move(self, letter: str) -> None:
        if self.is_going:
            self.case = Case(self.case.board, self.case.seed, self.case.moves + letter)
            self._attempt(lambda: self._move(BY_LETTER[letter]))

    def move_as_suggested(self, rng: Rng) -> None:
        if way := self._attempt(lambda: Direction(self.exercise.suggest(rng))):
            self.move(LETTERS[way])

    def judge(self, games: list["Run"]) -> None:
        self._attempt(lambda: self.exercise.judge([game.exercise for game in games]))
        self.call = ""

    def scene(self) -> Scene | None:
        """The picture now. There is none only if there is a mistake."""
        if not hasattr(self, "exercise"):
            return None
        return self._attempt(lambda: plain(self.exercise.scene()))

    def answers_scene(self) -> Scene:
        """The picture now, in a run of the worked answer, whose mistake is the lesson's fault."""
        scene = self.scene()
        if self.mistake:
            cause = tr(
                "the worked answer fails `{name}`: {why}",
                name=self.kind.__name__,
                why=self.mistake.message,
            )
            answer = str(self.exercises.lesson.folder / "answer.py")
            raise self._fault or LessonError(cause, answer, self.mistake.line)
        assert scene
        return scene

    def _start(self, source: str, shows_calls: bool) -> None:
        board, seed, _ = self.case
        is_reward = board is None
        self.code = Code(
            source,
            self.exercises.lesson,
            seed,
            self.kind.lines_per_call * (_REWARD_ROOM if is_reward else 1),
            counts_costs=is_reward,
            shows_calls=shows_calls,
        )
        self.code.load()
        self.exercise = self.kind(self.code, board, seed)
        self._set_up()

    def _set_up(self) -> None:
        self.exercise.start()
        self._note_the_move()

    def _move(self, way: Direction) -> None:
        self.exercise.move(way)
        self._note_the_move()

    def _note_the_move(self) -> None:
        self.call, self._is_over = self.exercise.code.last_call, bool(self.exercise.over)

    def _attempt(self, action: Callable[[], T]) -> T | None:
        try:
            return action()
        except LessonError as error:
            if error.line is None and frames_in(error, self.exercises.file):
                error.file, error.line = self.exercises.file, self.exercises.fault(error).line
            raise
        except (Exception, Stopped, SystemExit) as error:
            if not self.mistake:
                self.mistake = self._mistake_for(error)
                self.call = self.code.last_call if self.code else ""
            return None

    def _mistake_for(self, error: BaseException) -> MistakeError:
        if isinstance(error, MistakeError):
            return error
        if self.code and frames_in(error, self.exercises.lesson.file_name):
            return self.code.mistake_for(error)
        # If the worked answer meets it too, then this fault is raised and the message is not shown.
        self._fault = self.exercises.fault(error)
        message = tr(
            "The lesson could not use what your code returned or left behind. Compare that with "
            "the task. If it is right, show your teacher this: {fault}",
            fault=LessonError(self._fault.cause, "exercises.py", self._fault.line),
        )
        return MistakeError(message)
