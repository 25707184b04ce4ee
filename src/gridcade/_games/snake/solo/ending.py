"""The game-over screen of one-player Snake: the death animation, the result and what to do next."""

import math
from collections.abc import Callable

from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph
from gridcade._games.snake.records.bests import streak, streak_text
from gridcade._games.snake.records.replays import SnakeReplay
from gridcade._games.snake.records.scores import best_of_the_day, best_text, count_of
from gridcade._games.snake.screens.pace import REPEAT_TIME
from gridcade._games.snake.solo.attempt import Attempt
from gridcade._ui.actions import DIRECTIONS, EVERYWHERE, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.links import link_to
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.screens.form import Question
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.screens.text_entry import name_entry
from gridcade._ui.view import Button, Dialog, Hint, Id, Play, Stat, Text, View, Widget
from gridcade.snake import Outcome

_LAST_RANK_SHOWN = 10
_BONE_TIME = 0.06
_MOST_BONE_STEPS = 25  # So that a long snake's death takes no longer than a short one's.
_DEAF_TIME = 0.5


class Ending(Question):
    """The screen that follows a game's last move."""

    text_ids = ("name",)

    def __init__(
        self, attempt: Attempt, again: Callable[[], Request], race: Callable[[], Request]
    ) -> None:
        context, board = attempt.context, attempt.board
        super().__init__(context)
        self._again, self._race = again, race
        self._attempt, self._board = attempt, board
        self._asking = False
        self._last_steered = -math.inf
        game, day = board.game, attempt.replay.daily
        self._streak = streak(context.store, day) if day else 0
        self._best_today = best_of_the_day(context.store, attempt.replay) if day else None
        self._bones = len(game.snake) - 1 if board.look.skeleton and not game.won else 0
        if board.look.any_key_leaves:
            self.listens = (Action.YES, *EVERYWHERE)
        if context.settings.reduced_motion:
            board.bones = self._bones
        self._wait()

    def widgets(self) -> tuple[Widget, ...]:
        texts = [Text(paragraph(self._cause(), self._result())), *self._comparisons()]
        if not self._asking:
            return tuple(texts)
        buttons = [Button(Action.YES, tr("Play again")), Button("watch", tr("Watch the replay"))]
        if self._attempt.best:
            buttons.append(Button("race", tr("Race your best")))
        if self._best_today:
            buttons.append(Button("share", tr("Share")))
        if self._attempt.is_ranked:
            buttons.append(Button("name", tr("Change my name")))
        return *texts, *buttons, Button(Action.NO, tr("Quit"))

    def view(self) -> View:
        if self._board.bones < self._bones:
            return Dialog("")
        if self._board.look.any_key_leaves:
            return self._view_around_field()
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("quit"))
        title, tone = self._verdict()
        return Dialog(title, self.widgets(), self.focus, hints if self._asking else (), tone)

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
        is_held = now - self._last_steered < REPEAT_TIME
        if action in DIRECTIONS and (is_held or not self._asking):
            self._last_steered = now
            return None
        if not self._asking:
            return None
        if action == Action.YES:
            return Pop(self._again)
        if self._board.look.any_key_leaves or action in (Action.NO, Action.BACK):
            return Pop(then=Pop)  # Close this screen and the game beneath it.
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if id == "name":
            return Push(name_entry(self.context, then=self._attempt.rename))
        if id == "share" and self._best_today:
            return share(self.context, self._best_today, self._streak)
        if id == "race":
            return Pop(self._race)
        return Push(ReplayViewer(self.context, self._attempt.replay)) if id == "watch" else None

    def _view_around_field(self) -> Play:
        """Show the ending as text around the field, so that no dialog hides the skeleton."""
        attempt = self._attempt
        title, tone = self._verdict()
        parts = [title if self._board.game.won else tr("Game over."), self._cause()]
        hints: tuple[Hint, ...] = ()
        if self._asking:
            parts.append(tr("Play again?"))
            # If only one hint fits, the last one is shown.
            hints = (
                Hint(tr("Other keys"), tr("quit"), Action.NO),
                self.hint(Action.YES, tr("play again")),
            )
        counter = tr("Length") if self._board.look.counter == "length" else tr("Score")
        panel = [Stat(counter, str(count_of(attempt.replay)))]
        if attempt.best:
            label = tr("New best") if attempt.is_new_best else tr("Best")
            panel.append(Stat(label, str(count_of(attempt.best.replay))))
        notice = Text(paragraph(*parts), tone)
        return Play(tr(attempt.replay.variant.title), self._board, tuple(panel), hints, notice)

    def _verdict(self) -> Text:
        if not self._board.game.won:
            return Text(tr("Game over"), "bad")
        return Text(tr("The bot wins!") if self._attempt.is_bot_game else tr("You win!"), "good")

    def _cause(self) -> str:
        game = self._board.game
        if game.outcome is Outcome.CRASHED:
            return self._board.why_dead()
        outcomes: dict[object, str] = {
            Outcome.FILLED: tr("The board is full."),
            Outcome.ATE_ALL: tr("All the food is eaten."),
            Outcome.TIME_UP: tr("The time is up."),
            Outcome.ESCAPED: tr("Out through the exit!"),
        }
        return outcomes.get(game.outcome, "")

    def _result(self) -> str:
        game, snake = self._board.game, self._board.game.snake
        if self._board.look.counter == "score":
            result = tr("Score {score}, length {count}.", score=snake.score, count=len(snake))
        else:
            result = tr("Length {count}.", count=len(snake))
        moves = trn("{count} move.", "{count} moves.", game.steps)
        return paragraph(result, moves if self._attempt.is_bot_game else "")

    def _comparisons(self) -> list[Text]:
        """How the result compares with the player's best, the ghost and the high scores."""
        attempt, texts = self._attempt, []
        score, player = attempt.replay.score, attempt.replay.player
        if attempt.is_untouched:
            texts.append(Text(tr("Nobody steered, so this game is not ranked."), "quiet"))
        if attempt.is_new_best:
            texts.append(Text(tr("A new best!"), "good"))
        elif attempt.best:
            texts.append(Text(best_text(attempt.best.replay), "quiet"))
        if attempt.ghost:
            texts.append(_race_result(score - attempt.ghost.replay.score))
        if attempt.rank == 1 and score:
            texts.append(Text(tr("The high score, by {player}.", player=player), "good"))
        elif (rank := attempt.rank) and rank <= _LAST_RANK_SHOWN and score:
            place = tr("Number {rank} in the high scores, by {player}.", rank=rank, player=player)
            texts.append(Text(place, "good"))
        if self._streak:
            texts.append(Text(streak_text(self._streak), "good"))
        return texts

    def _wait(self) -> None:
        pause = _BONE_TIME if self._board.bones < self._bones else _DEAF_TIME
        self.deadline = self.context.clock() + pause


def _race_result(lead: int) -> Text:
    if lead > 0:
        return Text(tr("You beat your best game by {points}.", points=lead), "good")
    if lead < 0:
        return Text(tr("Your best game won by {points}.", points=-lead), "quiet")
    return Text(tr("You drew with your best game."), "quiet")


def share(context: Context, best: SnakeReplay, streak: int) -> Request:
    """Copy a daily result to the clipboard. It is shown too, as some terminals cannot copy."""
    line = tr(
        "gridcade {game}: score {score}, streak {days}",
        game=best.name(),
        score=best.score,
        days=streak,
    )
    line = f"{line} {link_to(context, 'daily')}".rstrip()
    context.copy(line)
    return Push(Message(context, tr("Copied to the clipboard"), line, "plain"))
