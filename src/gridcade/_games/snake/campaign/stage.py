"""A stage of Snake's campaign, and the stars that a game of it earns."""

from typing import NamedTuple

from gridcade.snake import Game, Outcome
from gridcade.snake._facade import Variant, moves_of

# Prefixes of a stage's variant name: for the bundled stages, and for a player's own.
BUNDLED_PREFIX, OWN_PREFIX = "campaign-", "stage-"


class Stage(NamedTuple):
    """One level of the campaign: its rules and map, and the number of moves to beat."""

    id: str  # The key of stored progress, so it never changes. Empty for a player's own stage.
    variant: Variant
    par: int  # The most moves that still earn the third star.

    def with_lives(self, lives: int) -> "Stage":
        rules = self.variant.rules.replace(lives=lives)
        return self._replace(variant=self.variant._replace(rules=rules))


class Stars(NamedTuple):
    """Which of a stage's three stars a game has earned."""

    escaped: bool = False
    kept_every_life: bool = False
    within_par: bool = False

    @property
    def earned(self) -> int:
        return self.count(True)


def moves_made(game: Game) -> int:
    """The moves that count against par, which leaves out steps spent waiting for a key."""
    return game.steps - moves_of(game).count(".")


def stars_of(game: Game, par: int) -> Stars:
    if game.outcome is not Outcome.ESCAPED:
        return Stars()
    return Stars(
        escaped=True,
        kept_every_life=game.snake.lives == game.rules.lives,
        within_par=moves_made(game) <= par,
    )
