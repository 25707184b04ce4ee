"""How long a bot takes over its moves."""

from __future__ import annotations

from typing import NamedTuple

from gridcade._core.geometry import Direction
from gridcade.snake._bots.bot import Bot
from gridcade.snake._bots.clock import now
from gridcade.snake._game import Game
from gridcade.snake._view import View


class Timing(NamedTuple):
    moves: int = 0
    seconds: float = 0
    longest: float = 0

    def plus(self, other: Timing) -> Timing:
        longest = max(self.longest, other.longest)
        return Timing(self.moves + other.moves, self.seconds + other.seconds, longest)


class Timed(Bot):
    def __init__(self, bot: Bot) -> None:
        self._bot, self.is_separate, self.timing = bot, bot.is_separate, Timing()

    def turn(self, game: Game, number: int) -> Direction:
        started = now()
        try:
            return self._bot.turn(game, number)
        finally:
            # Its own figure leaves out the way to its process and back.
            seconds = self._bot.seconds or now() - started
            self.timing = self.timing.plus(Timing(1, seconds, seconds))

    def finish(self, view: View) -> None:
        self._bot.finish(view)
