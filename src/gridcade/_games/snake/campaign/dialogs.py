"""The dialogs before and after a stage: its goal and twists, and the stars that it has earned."""

from collections.abc import Callable
from functools import partial

from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph
from gridcade._games.snake.campaign.attempt import StageAttempt, carried_lives
from gridcade._games.snake.campaign.chapters import StagePlace, place_of, places, stage_title
from gridcade._games.snake.campaign.stage import (
    Stage,
    Stars,
    moves_made,
    stars_of,
)
from gridcade._games.snake.records.bests import MOST_STARS
from gridcade._games.snake.screens.dialogs import ResultDialog, SpeedForm
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import describe, twist_explanation, twists_of
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.view import Button, Dialog, Id, Table, Text, Widget

_DEAF_TIME = 0.5


class Briefing(SpeedForm):
    """The dialog that introduces a stage, and starts it."""

    def __init__(self, context: Context, stage: Stage, speed: Speed) -> None:
        super().__init__(context, speed)
        self._stage = stage

    def widgets(self) -> tuple[Widget, ...]:
        rules = self._stage.variant.rules
        goal = tr("The exit is closed. Eat {count} to open it.", count=rules.food_to_win)
        return (
            *self._introduction(),
            Text(paragraph(goal, _lives_text(rules.lives))),
            _star_rules(self.context, self._stage.par, Stars()),
            Button("start", tr("Start")),
            self._speed.slider(),
        )

    def view(self) -> Dialog:
        hints = self.hint(Action.ACCEPT, tr("start")), self.hint(Action.BACK, tr("back"))
        return Dialog(stage_title(self._stage), self.widgets(), self.focus, hints)

    def act(self, action: Bindable) -> Request:
        return Pop(then=Pop) if action == Action.BACK else super().act(action)

    def choose(self, id: Id) -> Request:
        return Pop() if id == "start" else None

    def _introduction(self) -> list[Text]:
        variant, place = self._stage.variant, place_of(self._stage)
        if place is None:
            return [Text(variant.description or describe(variant), "quiet")]
        chapter = place.chapter
        if place.stage is chapter.stages[0]:
            return [Text(tr(chapter.title), "good"), Text(tr(chapter.text), "good")]
        return [Text(paragraph(tr(chapter.text), *_reminders(place)), "quiet")]


def _reminders(place: StagePlace) -> list[str]:
    """Explanations of the twists that this stage brings back from earlier chapters."""
    rules, usual = place.stage.variant.rules, place.chapter.stages[0].variant.rules
    twists = [twist for twist in twists_of(rules) if twist not in twists_of(usual)]
    lines = [twist_explanation(twist, rules) for twist in twists]
    wrapping = tr("Leave by one edge to come back by the opposite one.")
    return [wrapping, *lines] if rules.edge != usual.edge else lines


class StageEnding(ResultDialog):
    """The dialog after a stage, which shows the stars earned and offers what to play next."""

    def __init__(self, attempt: StageAttempt, start: Callable[[Stage], Request]) -> None:
        super().__init__(attempt.context, _DEAF_TIME)
        self._game, self._attempt, self._start = attempt.game, attempt, start
        stage = attempt.stage
        self._stars = stars_of(self._game, stage.par)
        self._place = place = place_of(stage)
        # Retry the stage as it is now, since it may have changed after the game was saved.
        self._again = place.stage if place else stage
        self._next: Stage | None = None
        if place and self._stars.escaped and place.number < len(places()):
            self._next = places()[place.number].stage

    def widgets(self) -> tuple[Widget, ...]:
        buttons = [Button("next", tr("Next stage"))] if self._next else []
        buttons += [Button("again", tr("Try again")), Button("watch", tr("Watch the replay"))]
        return *(self._win() if self._stars.escaped else self._loss()), *buttons

    def view(self) -> Dialog:
        hints = self.move_hint(tr("choose")), self.hint(Action.BACK, tr("back"))
        if self._stars.escaped:
            return Dialog(tr("Stage cleared!"), self.widgets(), self.focus, hints, "good")
        return Dialog(tr("Game over"), self.widgets(), self.focus, hints, "bad")

    def choose(self, id: Id) -> Request:
        if id == "watch":
            return Push(ReplayViewer(self.context, self._attempt.replay))
        return Pop(partial(self._start, self._next if id == "next" and self._next else self._again))

    def _win(self) -> list[Widget]:
        context, game = self.context, self._game
        news = [
            trn("{count} star.", "{count} stars.", self._stars.earned),
            trn("{count} move.", "{count} moves.", moves_made(game)),
        ]
        if self._place:
            if self._stars.earned > self._attempt.stars_before > 0:
                news.append(tr("A new best!"))
            if carried_lives(context) > game.snake.lives:
                news.append(tr("You earn a life!"))
            news.append(_lives_text(carried_lives(context)))
        widgets: list[Widget] = [
            Text(star_row(context, self._stars.earned), "accent"),
            _star_rules(context, self._attempt.stage.par, self._stars),
            Text(paragraph(*news)),
        ]
        if self._place and not self._next:
            widgets.append(Text(tr("That was the last stage. You have won the campaign!"), "good"))
        return widgets

    def _loss(self) -> list[Widget]:
        widgets: list[Widget] = [Text(self._attempt.board.why_dead())]
        if self._place:
            afresh = trn(
                "Your stages and stars are safe. Your next try has {count} life.",
                "Your stages and stars are safe. Your next try has {count} lives.",
                carried_lives(self.context),
            )
            widgets.append(Text(afresh, "quiet"))
        return widgets


def star_row(context: Context, count: int) -> str:
    return " ".join(_star(context, is_won=number < count) for number in range(MOST_STARS))


def _star_rules(context: Context, par: int, stars: Stars) -> Table:
    within_par = trn("Take at most {count} move", "Take at most {count} moves", par)
    rows = (
        (_star(context, stars.escaped), tr("Go through the exit")),
        (_star(context, stars.kept_every_life), tr("Lose no life")),
        (_star(context, stars.within_par), within_par),
    )
    return Table(rows)


def _lives_text(lives: int) -> str:
    return trn("You have {count} life.", "You have {count} lives.", lives)


def _star(context: Context, is_won: bool) -> str:
    won, missed = ("*", "-") if context.settings.theme == "ascii" else ("★", "☆")
    return won if is_won else missed
