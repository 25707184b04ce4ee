"""The three things to ask the solver in a game, and what each does with the answer."""

from gridcade._app.actions import Action
from gridcade._app.adviser import Lost, Unknown, Verdict, Way, next_push
from gridcade._app.context import Context
from gridcade._app.screen import Push, Request
from gridcade._app.screens.dialogs import Message
from gridcade._app.screens.replay import ReplayViewer
from gridcade._app.screens.sokoban_advice import ANSWERED, REWIND, CannotWin, Thinking
from gridcade._app.sokoban_progress import Begun
from gridcade._core.language import tr
from gridcade._store.replays import SokobanReplay, timestamp

ASKS = (Action.HINT, Action.SOLUTION, Action.CHECK, ANSWERED, REWIND)


class Coach:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._question = ""
        self._verdict: Verdict | None = None

    def act(self, action: str, begun: Begun) -> Request | str:
        """Takes one of `ASKS`. Text in return is a notice to show."""
        desk = begun.desk
        if action == ANSWERED:
            return self._answer(begun)
        if action == REWIND and isinstance(self._verdict, Lost):
            while desk.game.pushes > (self._verdict.pushes or 0):
                desk.undo_push()
            return tr("From here it can be won.")
        if desk.game is not desk.forward:
            return tr("The solver does not help in reverse mode.")
        if desk.game.won:
            return tr("This one is solved.")
        self._question, self._verdict = action, begun.adviser.recall(desk.game)
        if action == Action.HINT and desk.hint and self._verdict:
            desk.follow(next_push(desk.game, self._verdict).moves)
            return None
        if self._verdict:
            return self._answer(begun)
        return Push(Thinking(self._context, begun.adviser, desk.game.lurd, self._hear))

    def _hear(self, verdict: Verdict) -> None:
        self._verdict = verdict

    def _answer(self, begun: Begun) -> Request | str:
        verdict, game = self._verdict, begun.desk.game
        if isinstance(verdict, Unknown):
            text = tr(
                "The solver gave up: {reason}. The level may still be winnable.",
                reason=verdict.reason,
            )
            return Push(Message(self._context, tr("No answer"), text))
        begun.assisted = True
        if isinstance(verdict, Lost):
            return Push(CannotWin(self._context, verdict, game.pushes))
        assert isinstance(verdict, Way)
        if self._question == Action.HINT:
            begun.desk.show_hint(next_push(game, verdict))
            return None
        if self._question == Action.CHECK:
            return tr("Yes, this can still be won.")
        moves = game.lurd + verdict.lurd
        replay = SokobanReplay(game.level, moves, tr("The solver"), timestamp(), assisted=True)
        return Push(ReplayViewer(self._context, replay, game.moves, tr("Solution")))
