"""The lives that a player carries from one stage of the campaign to the next."""

from gridcade._games.snake.campaign.stage import Stars
from gridcade._ui.context import Context

FRESH_LIVES = 3
MOST_LIVES = 5
_KEY = "snake campaign lives"


def carried_lives(context: Context) -> int:
    lives = context.choices.get(_KEY)
    return lives if type(lives) is int and 0 < lives <= MOST_LIVES else FRESH_LIVES


def carry_on(context: Context, lives_left: int, stars: Stars) -> None:
    """Losing none earns one more. Running out costs only that try at that stage."""
    if not stars.escaped:
        lives = FRESH_LIVES
    elif stars.kept_every_life:
        lives = min(MOST_LIVES, lives_left + 1)
    else:
        lives = lives_left
    context.choices.set(_KEY, lives)
