"""The dialog at the end of a campaign stage, with the stars earned and what to play next."""

from collections.abc import Callable
from functools import partial

from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph
from gridcade._games.snake.campaign.chapters import place_of, places
from gridcade._games.snake.campaign.recorder import StageRecorder, carried_lives
from gridcade._games.snake.campaign.stage import Stage, moves_made, stars_of
from gridcade._games.snake.campaign.words import lives_text, star_row, star_rules
from gridcade._games.snake.screens.dialogs import ResultDialog
from gridcade._games.snake.words import cause_text
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.view import Button, Dialog, Id, Text, Widget
from gridcade.snake import Game

_DEAF_TIME = 0.5


class StageEnding(ResultDialog):
    """The dialog after a stage, which shows the stars earned and offers what to play next."""

    def __init__(
        self,
        context: Context,
        stage: Stage,
        game: Game,
        recorder: StageRecorder,
        start: Callable[[Stage], Request],
    ) -> None:
        super().__init__(context, _DEAF_TIME)
        self._game, self._recorder, self._start = game, recorder, start
        self._par = stage.par
        self._stars = stars_of(game, stage.par)
        self._place = place = place_of(stage)
        # Retry the stage as it is now, since it may have changed after the game was saved.
        self._again = place.stage if place else stage
        self._next: Stage | None = None
        if place and self._stars.escaped and place.number < len(places()):
            self._next = places()[place.number].stage

    def widgets(self) -> tuple[Widget, ...]:
        buttons = [Button("next", tr("Next stage"))] if self._next else []
        buttons += [Button("again", tr("Try again")), Button("watch", tr("Replay"))]
        return *(self._win() if self._stars.escaped else self._loss()), *buttons

    def view(self) -> Dialog:
        hints = self.move_hint(tr("choose")), self.hint(Action.BACK, tr("back"))
        if self._stars.escaped:
            return Dialog(tr("Stage cleared!"), self.widgets(), self.focus, hints, "good")
        return Dialog(tr("Game over"), self.widgets(), self.focus, hints, "bad")

    def choose(self, id: Id) -> Request:
        if id == "watch":
            return Push(ReplayViewer(self.context, self._recorder.replay))
        return Pop(partial(self._start, self._next if id == "next" and self._next else self._again))

    def _win(self) -> list[Widget]:
        context, game = self.context, self._game
        news = [
            trn("{count} star.", "{count} stars.", self._stars.earned),
            trn("{count} move.", "{count} moves.", moves_made(game)),
        ]
        if self._place:
            if self._stars.earned > self._recorder.stars_before > 0:
                news.append(tr("A new best!"))
            if carried_lives(context) > game.snake.lives:
                news.append(tr("You earn a life!"))
            news.append(lives_text(carried_lives(context)))
        widgets: list[Widget] = [
            Text(star_row(context, self._stars.earned), "accent"),
            star_rules(context, self._par, self._stars),
            Text(paragraph(*news)),
        ]
        if self._place and not self._next:
            widgets.append(Text(tr("That was the last stage. You have won the campaign!"), "good"))
        return widgets

    def _loss(self) -> list[Widget]:
        death, widgets = self._game.snake.death, list[Widget]()
        if death:
            widgets.append(Text(tr("{cause}.", cause=cause_text(death))))
        if self._place:
            afresh = trn(
                "Your stages and stars are safe. Your next try has {count} life.",
                "Your stages and stars are safe. Your next try has {count} lives.",
                carried_lives(self.context),
            )
            widgets.append(Text(afresh, "quiet"))
        return widgets
