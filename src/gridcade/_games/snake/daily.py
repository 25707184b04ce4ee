"""The daily challenge: one game of arcade for everybody, with no server."""

import time

from gridcade._core.language import later, tr
from gridcade._games.snake.replays import daily_seed
from gridcade._games.snake.screens.title import SnakeTitle
from gridcade._ui.context import Context
from gridcade.snake._facade import load_variant


def daily_title(context: Context) -> SnakeTitle:
    # By UTC, so that friends in different time zones have the same game at the same time.
    day = time.strftime("%Y-%m-%d", time.gmtime())
    description = tr("The challenge of {day}: everyone gets the same luck.", day=day)
    variant = load_variant("arcade")._replace(
        name="daily", title=later("Daily"), description=description
    )
    speed = None if context.settings.turn_based else variant.rules.speed
    return SnakeTitle(context, variant, daily_seed(day), speed, daily=day)
