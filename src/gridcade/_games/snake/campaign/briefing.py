"""The dialog before a stage, which gives its goal, its twists and how to earn stars."""

from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._games.snake.campaign.chapters import StagePlace, place_of
from gridcade._games.snake.campaign.stage import Stage, Stars
from gridcade._games.snake.campaign.words import lives_text, stage_title, star_rules
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import describe, twist_explanation, twists_of
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request
from gridcade._ui.screens.form import Form
from gridcade._ui.view import Button, Dialog, Id, Text, Widget


class Briefing(Form):
    """The dialog that introduces a stage, and starts it."""

    def __init__(self, context: Context, stage: Stage, speed: Speed) -> None:
        super().__init__(context)
        self._stage, self._speed = stage, speed

    def widgets(self) -> tuple[Widget, ...]:
        rules = self._stage.variant.rules
        goal = tr("Eat {food_to_win} to open the exit.", food_to_win=rules.food_to_win)
        return (
            *self._introduction(),
            Text(paragraph(goal, lives_text(rules.lives))),
            star_rules(self.context, self._stage.par, Stars()),
            Button("start", tr("Start")),
            self._speed.slider(),
        )

    def view(self) -> Dialog:
        hints = self.hint(Action.ACCEPT, tr("start")), self.hint(Action.BACK, tr("back"))
        return Dialog(stage_title(self._stage), self.widgets(), self.focus, hints)

    def act(self, action: Bindable) -> Request:
        return Pop(then=Pop) if action == Action.BACK else super().act(action)

    def accept(self) -> Request:
        return Pop()

    def choose(self, id: Id) -> Request:
        return Pop() if id == "start" else None

    def adjust(self, id: Id, by: int) -> None:
        self._speed.adjust(by)

    def slide(self, id: Id, share: float) -> None:
        self._speed.slide(share)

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
    return [tr("The edges wrap round."), *lines] if rules.edge != usual.edge else lines
