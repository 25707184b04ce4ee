"""Asking the solver for a hint, a check or the solution, with the dialogs on the way."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gridcade._core.language import tr, trn
from gridcade._games.sokoban.actions import SokobanAction
from gridcade._games.sokoban.play.hints import (
    Advice,
    KnownSolutions,
    Lost,
    SearchProgress,
    Unknown,
    WinningLine,
    advise,
    next_push,
)
from gridcade._games.sokoban.records import level_solutions
from gridcade._games.sokoban.records.replays import SokobanReplay
from gridcade._games.sokoban.records.saved_levels import OpenLevel
from gridcade._store.replay_file import timestamp
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.dialogs import Confirm, Message
from gridcade._ui.screens.form import Question
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.screens.waiting import Waiting
from gridcade._ui.view import Button, Dialog, Id, Text

QUESTIONS = (SokobanAction.HINT, SokobanAction.SOLUTION, SokobanAction.CHECK)
_MOST_STORED = 10  # How many stored solutions to try before running the solver.


def after_consent(context: Context, opened: OpenLevel, help: Callable[[], Request]) -> Request:
    """Ask before giving help, unless the game already counts as assisted."""
    if opened.assisted or opened.slot is None:
        return help()
    why = tr("Your solution will then count as assisted.")
    return Push(Confirm(context, tr("Take help?"), tr("Help me"), tr("Cancel"), help, why))


@dataclass
class HelpRequest:
    """Takes a request for a hint, a check or the solution from its key press to its answer.

    `finish` is called whenever the level may have changed, with a notice to show or nothing.
    """

    context: Context
    opened: OpenLevel
    question: Bindable
    finish: Callable[[str], Request]

    def ask(self) -> Request:
        play = self.opened.play
        if play.game is not play.forward:
            return self.finish(tr("The solver does not help in reverse mode."))
        if play.game.won:
            return self.finish(tr("This one is solved."))
        return after_consent(self.context, self.opened, self._consult)

    def _consult(self) -> Request:
        play, known = self.opened.play, self.opened.known
        stored = self._stored_solutions()
        way = known.recall(play.game) if known.stored.issuperset(stored) else None
        if way is None:
            task = self.context.start(advise, play.game.level.rows, play.game.lurd, stored, known)
            return Push(SolverWait(self.context, tr("Thinking..."), task, self._take))
        if self.question == SokobanAction.HINT and play.hint:
            play.follow(next_push(play.game, way).moves)
            return self.finish("")
        return self._answer(way)

    def _take(self, answer: tuple[Advice, KnownSolutions]) -> Request:
        advice, self.opened.known = answer
        return self._answer(advice)

    def _stored_solutions(self) -> list[WinningLine]:
        listed = level_solutions.of_level(self.context.store, self.opened.play.forward.level)
        return [
            WinningLine(kept.moves, kept.maker) for kept in listed[:_MOST_STORED] if kept.solved
        ]

    def _answer(self, advice: Advice) -> Request:
        context, play = self.context, self.opened.play
        if isinstance(advice, Unknown):
            text = tr(
                "The solver gave up: {reason}. The level may still be winnable.",
                reason=advice.reason,
            )
            return Push(Message(context, tr("No answer"), text))
        self.opened.assisted = True
        if isinstance(advice, Lost):
            rewind = partial(self._rewind, advice.pushes or 0)
            return self.finish("") or Push(CannotWin(context, advice, play.game.pushes, rewind))
        if self.question == SokobanAction.HINT:
            play.show_hint(next_push(play.game, advice))
            return self.finish("")
        if self.question == SokobanAction.CHECK:
            return self.finish(tr("Yes, this can still be won."))
        moves = play.game.lurd + advice.lurd
        maker = advice.maker or tr("The solver")
        replay = SokobanReplay(play.game.level, moves, maker, timestamp(), assisted=True)
        return self.finish("") or Push(
            ReplayViewer(context, replay, play.game.moves, tr("Solution"))
        )

    def _rewind(self, pushes: int) -> Request:
        play = self.opened.play
        while play.game.pushes > pushes:
            play.undo_push()
        return self.finish(tr("From here it can be won."))


class SolverWait(Waiting[tuple[Advice, KnownSolutions]]):
    """Shows the solver's progress. Play is paused meanwhile, so the answer fits the board."""

    def lines(self, seconds: float) -> list[Text]:
        positions, is_slow = self._task.progress or SearchProgress()
        text = tr("{seconds:.0f} s, {positions:,} positions", seconds=seconds, positions=positions)
        slow = Text(tr("The solver is running slowly: it was not compiled."), "quiet")
        return [Text(text), slow] if is_slow else [Text(text)]


class CannotWin(Question):
    """Says that the position is lost, and offers to rewind to one that is not."""

    def __init__(
        self, context: Context, lost: Lost, pushes: int, rewind: Callable[[], Request]
    ) -> None:
        super().__init__(context)
        self._rewind = rewind
        if lost.pushes is None:
            unsure = tr("No earlier position was solved in time.")
            text = tr("The level has no solution.") if lost.is_sure else unsure
            self._widgets = Text(text), Button(Action.BACK, tr("OK"))
            return
        ago = pushes - lost.pushes
        if lost.is_sure:
            text = trn(
                "It could last be won {count} push ago.",
                "It could last be won {count} pushes ago.",
                ago,
            )
        else:
            text = trn(
                "It could still be won {count} push ago.",
                "It could still be won {count} pushes ago.",
                ago,
            )
        go_back = Button("rewind", tr("Rewind to there"))
        self._widgets = Text(text), go_back, Button(Action.BACK, tr("Stay"))

    def view(self) -> Dialog:
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("close"))
        return Dialog(tr("This cannot be won"), self._widgets, self.focus, hints, "bad")

    def choose(self, id: Id) -> Request:
        return Pop(self._rewind)
