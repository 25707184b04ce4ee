"""The title page of the daily challenge, which is the same game for everybody on a date."""

from gridcade._core.language import later, tr
from gridcade._games.snake.records.bests import streak, streak_text, today
from gridcade._games.snake.records.daily_rules import daily_rules, daily_seed
from gridcade._games.snake.records.scores import best_of_the_day
from gridcade._games.snake.screens.map_picker import map_title
from gridcade._games.snake.solo.ending import share
from gridcade._games.snake.solo.title import SnakeTitle
from gridcade._games.snake.speed import Speed
from gridcade._ui.context import Context
from gridcade._ui.screen import Request
from gridcade._ui.view import Button, Id, Text, Widget
from gridcade._ui.words import speed_text
from gridcade.snake._facade import load_variant


class DailyTitle(SnakeTitle):
    """The title page of one day's challenge, with the player's streak and best score."""

    def __init__(self, context: Context, day: str) -> None:
        rules = daily_rules(day)
        description = tr("The challenge of {day}, on the map {map}.", day=day, map=map_title(rules))
        variant = load_variant("arcade")._replace(
            name="daily", title=later("Daily"), description=description, rules=rules
        )
        speed = None if context.settings.turn_based else rules.speed
        super().__init__(context, variant, daily_seed(day), speed, daily=day)
        self._streak = streak(context.store, day)
        self._best_today = best_of_the_day(context.store, self._new_game(0))

    def widgets(self) -> tuple[Widget, ...]:
        texts, buttons = self.texts(), self.buttons()
        best = self._best_today
        if best and best.speed != self._speed.counted:
            speed = speed_text(Speed.from_counted(best.speed).chosen)
            words = tr("Your best today is {best} ({speed}).", best=best.score, speed=speed)
            texts.append(Text(words, "good"))
        if self._streak:
            texts.append(Text(streak_text(self._streak), "good"))
        if best:
            buttons.append(Button("share", tr("Share")))
        return *texts, *buttons, self._speed.slider()

    def choose(self, id: Id) -> Request:
        if id == "share" and self._best_today:
            return share(self.context, self._best_today, self._streak)
        return super().choose(id)


def daily_title(context: Context) -> SnakeTitle:
    return DailyTitle(context, today())
