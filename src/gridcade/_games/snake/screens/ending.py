"""The end of a game of Snake: the death, the message, and only then the question."""

import math
from collections.abc import Callable

from gridcade._core.language import later, tr, trn
from gridcade._core.text import paragraph
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.recorder import Recorder
from gridcade._ui.actions import DIRECTIONS, EVERYWHERE, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.form import Question
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.screens.text_entry import name_entry
from gridcade._ui.view import Button, Dialog, Hint, Id, Text, Widget
from gridcade.snake import Outcome

_BUTTONS: dict[Id, str] = {
    Action.YES: later("Yes"),
    Action.NO: later("No"),
    "watch": later("Replay"),
    "name": later("Name"),
}
_NOTABLE = 10
_BONE_TIME = 0.06
_MOST_BONE_STEPS = 25  # So that a long snake's death takes no longer than a short one's.
_DEAF_TIME = 0.5
_REPEAT_TIME = 0.1  # A key that comes again within this is being held down.


class Ending(Question):
    def __init__(
        self, context: Context, board: SnakeBoard, recorder: Recorder, again: Callable[[], Request]
    ) -> None:
        super().__init__(context)
        self._again = again
        self._board = board
        self._recorder = recorder
        self._asking = False
        self._last_steered = -math.inf
        game = board.game
        self._bones = len(game.snake) - 1 if board.look.skeleton and not game.won else 0
        if board.look.any_key_leaves:
            self.listens = (Action.YES, *EVERYWHERE)
        if context.settings.reduced_motion:
            board.bones = self._bones
        self._wait()

    def widgets(self) -> tuple[Widget, ...]:
        game, snake = self._board.game, self._board.game.snake
        outcomes: dict[object, str] = {
            Outcome.FILLED: tr("The board is full."),
            Outcome.ATE_ALL: tr("All of them are eaten."),
        }
        parts = [outcomes.get(game.outcome, "")]
        if self._board.look.counter == "score":
            parts.append(tr("Score {score}, length {count}.", score=snake.score, count=len(snake)))
        else:
            parts.append(tr("Length {count}.", count=len(snake)))
        if self._recorder.is_a_bots:
            parts.append(trn("{count} move.", "{count} moves.", game.steps))
        texts, player = [Text(paragraph(*parts))], self._recorder.replay.player
        if (rank := self._recorder.rank) and rank <= _NOTABLE and snake.score:
            first = tr("The high score, by {player}.", player=player)
            texts.append(
                Text(
                    first
                    if rank == 1
                    else tr(
                        "Number {rank} in the high scores, by {player}.", rank=rank, player=player
                    ),
                    "good",
                )
            )
        if not self._asking:
            return tuple(texts)
        buttons = [Button(id, tr(label)) for id, label in _BUTTONS.items()]
        if self._board.look.any_key_leaves:
            del buttons[2:]  # No key could reach them.
        return *texts, Text(tr("Play again?")), *buttons

    def view(self) -> Dialog:
        if self._board.bones < self._bones:
            return Dialog("")
        hints: tuple[Hint, ...] = ()
        if self._asking and self._board.look.any_key_leaves:
            hints = self.hint(Action.YES, tr("yes")), Hint(tr("Other keys"), tr("leave"), Action.NO)
        elif self._asking:
            hints = self.hint(Action.YES, tr("yes")), self.hint(Action.NO, tr("no"))
        cheer = tr("It wins!") if self._recorder.is_a_bots else tr("You win!")
        title, tone = (cheer, "good") if self._board.game.won else (tr("Game over"), "bad")
        focus = "" if self._board.look.any_key_leaves else self.focus
        return Dialog(title, self.widgets(), focus, hints, tone)

    def tick(self) -> Request:
        board = self._board
        if board.bones < self._bones:
            board.bones = min(self._bones, board.bones + math.ceil(self._bones / _MOST_BONE_STEPS))
            self._wait()
        else:
            self._asking, self.deadline = True, None
        return None

    def act(self, action: Bindable) -> Request:
        now = self.context.clock()
        is_held = now - self._last_steered < _REPEAT_TIME
        if action in DIRECTIONS and (is_held or not self._asking):
            self._last_steered = now
            return None
        if not self._asking:
            return None
        if action == Action.YES:
            return Pop(self._again)
        if self._board.look.any_key_leaves or action in (Action.NO, Action.BACK):
            return Pop(then=Pop)  # And the game beneath.
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if id == "name":
            return Push(name_entry(self.context, then=self._recorder.rename))
        return Push(ReplayViewer(self.context, self._recorder.replay)) if id == "watch" else None

    def _wait(self) -> None:
        pause = _BONE_TIME if self._board.bones < self._bones else _DEAF_TIME
        self.deadline = self.context.clock() + pause
