"""The daily challenge: one game of arcade for everybody, with no server."""

from gridcade._core.language import later, tr
from gridcade._games.snake.bests import streak, streak_text, today
from gridcade._games.snake.replays import daily_seed
from gridcade._games.snake.screens.title import SnakeTitle
from gridcade._ui.context import Context
from gridcade._ui.view import Text, Widget
from gridcade.snake._facade import load_variant


class DailyTitle(SnakeTitle):
    def __init__(self, context: Context, day: str) -> None:
        description = tr("The challenge of {day}: everyone gets the same luck.", day=day)
        variant = load_variant("arcade")._replace(
            name="daily", title=later("Daily"), description=description
        )
        speed = None if context.settings.turn_based else variant.rules.speed
        super().__init__(context, variant, daily_seed(day), speed, daily=day)
        self._streak = streak(context.store, day)

    def widgets(self) -> tuple[Widget, ...]:
        streaks = [Text(streak_text(self._streak), "good")] if self._streak else []
        return *self.texts(), *streaks, *self.buttons(), self._speed.slider()


def daily_title(context: Context) -> SnakeTitle:
    return DailyTitle(context, today())
