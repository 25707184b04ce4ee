"""The daily challenge: one game of arcade for everybody, with no server."""

import time

from gridcade._app.context import Context
from gridcade._app.screens.snake_title import SnakeTitle
from gridcade._store.replays import daily_seed
from gridcade.snake._variant import load_variant


def daily_title(context: Context) -> SnakeTitle:
    # By UTC, so that friends in different time zones have the same game at the same time.
    day = time.strftime("%Y-%m-%d", time.gmtime())
    description = f"The challenge of {day}: everyone gets the same luck."
    variant = load_variant("arcade")._replace(name="daily", title="Daily", description=description)
    return SnakeTitle(context, variant, daily_seed(day), variant.rules.speed, daily=day)
