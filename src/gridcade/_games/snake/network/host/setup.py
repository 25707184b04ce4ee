"""The game that a host has chosen, and the record of a round that has been played."""

from typing import NamedTuple

from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.messages import GAME_OPTIONS
from gridcade._games.snake.network.protocol.wire import Message
from gridcade.snake import Game, Rules
from gridcade.snake._facade import TWISTS, Contest, Variant, is_exact, round_length


class Setup(NamedTuple):
    """The rules, speed and length of a hosted match."""

    variant: Variant  # With its mode set.
    speed: float  # Moves a second. Nobody may hold up the rest, so 0 means the variant's own.
    wins_needed: int = 3

    @property
    def starting_speed(self) -> float:
        return min(self.speed or self.variant.rules.speed, limits.TOP_SPEED)

    @property
    def version(self) -> int:
        """The version of the protocol that a guest needs for this game."""
        return limits.NEWEST_VERSION if is_exact(self.variant.rules) else limits.VERSION

    def new_game(self, snakes: int, seed: int = 0) -> Game:
        """Create a round's game. Raises if that many snakes cannot play it."""
        rules = self.variant.rules
        # A round takes the same time at any speed.
        rules = rules.replace(round_moves=round_length(rules, self.starting_speed))
        return Game(rules, seed=seed, snakes=snakes)

    def describe(self) -> Message:
        """The `game` field of a `lobby` message."""
        variant, own, usual = self.variant, self.variant.rules, Rules()
        options = [key for key in GAME_OPTIONS if getattr(own, key) != getattr(usual, key)]
        return {
            "variant": variant.name,
            "title": variant.title,
            "mode": own.mode,
            "map": own.map.title if own.map else "",
            "width": own.width,
            "height": own.height,
            "twists": [
                name
                for name, (key, _) in TWISTS.items()
                if getattr(own, key) != getattr(usual, key)
            ],
            "speed": self.starting_speed,
            "wins_needed": self.wins_needed,
            **({"options": options} if is_exact(own) else {}),
        }


class FinishedRound(NamedTuple):
    """A round that is over, with all that its replay needs."""

    contest: Contest
    variant: Variant
    people: tuple[str, ...]
    bots: tuple[str, ...]
    speed: float
    champion: int | None  # The snake that has won the match with this round.
