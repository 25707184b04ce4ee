"""What a host has chosen to play, and what a round leaves behind."""

from typing import NamedTuple

from gridcade._net import limits
from gridcade.snake import Game
from gridcade.snake._facade import Contest, Variant, round_length, seated_game


class Setup(NamedTuple):
    variant: Variant  # With its mode set.
    speed: float  # Moves a second. Nobody may hold up the rest, so 0 means the variant's own.
    wins_needed: int = 3

    @property
    def starting_speed(self) -> float:
        return min(self.speed or self.variant.rules.speed, limits.TOP_SPEED)

    def new_game(self, snakes: int, seed: int = 0) -> Game:
        """Raises if it cannot be played by so many."""
        rules = self.variant.rules
        # A round takes the same time at any speed.
        rules = rules.replace(round_moves=round_length(rules, self.starting_speed))
        return seated_game(rules, seed, snakes)


class Finished(NamedTuple):
    """A round, with all that its replay needs."""

    contest: Contest
    variant: Variant
    people: tuple[str, ...]
    bots: tuple[str, ...]
    speed: float
    champion: int | None  # The snake that has won the match with this round.
