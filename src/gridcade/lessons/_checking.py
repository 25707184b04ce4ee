"""Checks one step on seeded games, and describes the shortest game that goes wrong."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gridcade._core.language import tr
from gridcade._core.rng import Rng
from gridcade.lessons._clues import Clue, clue_for
from gridcade.lessons._code import MistakeError, definitions, line_of
from gridcade.lessons._exercise import Exercise
from gridcade.lessons._filming import FilmedRun, function_of, pictures
from gridcade.lessons._messages import printable
from gridcade.lessons._runs import Exercises, Run
from gridcade.lessons._scene import Scene
from gridcade.lessons._shrinking import Case, OutOfEffortError, Result, shrink

# The shrinker's effort is counted and not timed, so that a check repeats. It is in lines of the
# student's code, and the lesson's own work on a move counts as so many lines.
_EFFORT, _MOVE_EFFORT, _START_EFFORT = 1_500_000, 100, 500
_SHORT_GAME, _SHORT_GAMES_EFFORT = 8, 300_000  # A still shorter game is not worth a long wait.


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
    printed: str = ""  # The end of what the code printed in that game.
    clue: Clue | None = None


class Checker:
    """Checks a file against one exercise."""

    def __init__(self, exercises: Exercises, kind: type[Exercise], source: str) -> None:
        self.printed = ""  # By the first game.
        self._exercises, self._kind, self._source = exercises, kind, source
        self._effort, self._most_effort = 0, _EFFORT
        self.on_work: Callable[[int], None] = lambda lines: None  # Hears of each game and move.

    def first_failure(self) -> Failure | None:
        games: list[Run] = []
        lines = 0
        for game in self._games(self._source):
            if not games and game.code:
                self.printed = game.code.printed
            if game.mistake:
                return self._shortest_failure(game)
            games.append(game)
            lines += game.lines
            if lines > self._kind.lines_per_check:
                self._try_the_answer()
                return Failure(_too_slow(self._kind))
        last = games[-1]
        last.judge(games)
        if not last.mistake:
            return None
        self._try_the_answer()
        return self._failure(last)._replace(moves="", got=last.scene())

    def describe(self, failed: Run) -> Failure:
        """Play a failed game again with care, beside the worked answer, for its pictures."""
        case = failed.case
        self.on_work(0)
        theirs, ours = (
            FilmedRun(self._exercises, self._kind, source, case)
            for source in (self._source, self._exercises.answer)
        )
        before, wanted, got = pictures(theirs, ours)
        if not theirs.mistake:  # It came from `suggest`, or from the clock or the like.
            for answers in self._games(self._exercises.answer, [case._replace(moves="")]):
                answers.answers_scene()
        failure = self._failure(theirs if theirs.mistake else failed)
        return failure._replace(before=before, wanted=wanted, got=got)

    def _starts(self, boards: int) -> list[Case]:
        return [Case(board, seed) for board in range(boards) for seed in range(self._kind.games)]

    def _run(self, source: str, case: Case, shows_calls: bool = True) -> Run:
        self.on_work(0)
        return Run(self._exercises, self._kind, source, case, shows_calls)

    def _games(self, source: str, starts: list[Case] | None = None) -> Iterator[Run]:
        for start in starts or self._starts(self._kind.boards):
            game, rng = self._run(source, start, shows_calls=False), Rng(start.seed)
            while game.is_going and len(game.case.moves) < self._kind.most_moves:
                lines = game.lines
                game.move_as_suggested(rng)
                self.on_work(game.lines - lines)
                if game.lines > self._kind.lines_per_check:
                    break
            yield game

    def _try_the_answer(self) -> None:
        """Raise the lesson's fault if its own answer does not pass."""
        games = list(self._games(self._exercises.answer))
        if not any(game.mistake for game in games):
            games[-1].judge(games)
        if sum(game.lines for game in games) > self._kind.lines_per_check:
            games[-1].mistake = MistakeError(_too_slow(self._kind))
        for game in games:
            game.answers_scene()

    def _shortest_failure(self, failed: Run) -> Failure:
        self._note_length(failed)
        starts = self._starts((failed.case.board or 0) + 1)
        shortest = shrink(failed.case, starts, self._result)
        return self.describe(
            failed if shortest == failed.case else self._run(self._source, shortest)
        )

    def _result(self, case: Case) -> Result:
        if self._effort > self._most_effort:
            raise OutOfEffortError
        game = self._run(self._source, case, shows_calls=False)
        self._effort += _START_EFFORT + _MOVE_EFFORT * len(game.case.moves) + game.lines
        if game.mistake:
            self._note_length(game)
            return Result(len(game.case.moves))
        return Result(None, game.scene() if game.is_going else None)

    def _note_length(self, failed: Run) -> None:
        if len(failed.case.moves) <= _SHORT_GAME:
            self._most_effort = _SHORT_GAMES_EFFORT

    def _failure(self, failed: Run) -> Failure:
        assert failed.mistake
        line = failed.mistake.line if isinstance(failed.mistake.line, int) else None
        called, exercises = function_of(str(failed.call)), self._exercises
        return Failure(
            printable(str(failed.mistake.message)[:1000]),
            line,
            printable(line_of(self._source, line).strip()[:200]),
            printable(str(failed.call)),
            failed.case.moves,
            printed=failed.code.printed if failed.code else "",
            clue=clue_for(
                failed.mistake, called, self._source, exercises.answer, exercises.lesson.file_name
            ),
        )


def _too_slow(kind: type[Exercise]) -> str:
    return tr(
        "Your code is too slow: it ran more than {limit} lines in this step's games. "
        "Look for work that it does again and again.",
        limit=kind.lines_per_check,
    )


def is_unwritten(starter: str, source: str, step: int, call: str) -> bool:
    """Whether the functions under a step's mark in the starter are still as they were.

    If the step has no mark, then the function that was called last is compared.
    """
    marks = {
        number: int(mark[1])
        for number, line in enumerate(starter.split("\n"), 1)
        if (mark := re.fullmatch(r"\s*# step (\d+)\s*", line))
    }
    given, theirs = definitions(starter), definitions(source)
    names = [
        name
        for name, node in given.items()
        if isinstance(node, ast.FunctionDef)
        and marks.get(max((line for line in marks if line < node.lineno), default=0)) == step
    ] or [function_of(call)]
    return all(
        name in given and name in theirs and ast.dump(given[name]) == ast.dump(theirs[name])
        for name in names
    )
