"""The options that every match has, here or over the network."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._games.snake.mode_words import mode_explanation, mode_name
from gridcade._games.snake.pictures import match_banner
from gridcade._games.snake.screens.chosen_game import ChosenGame
from gridcade._games.snake.screens.cover import SnakeCover
from gridcade._games.snake.screens.match_play import match_help
from gridcade._games.snake.screens.past_rounds import PastRounds
from gridcade._games.snake.screens.twists import TwistsMenu
from gridcade._games.snake.seats import Seats
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.view import Choice, Id, Text, Widget
from gridcade.snake import Game, Rules
from gridcade.snake._facade import MODES

T = TypeVar("T")
_WINS = (1, 2, 3, 5, 10)


class GameChoice(SnakeCover):
    def __init__(self, context: Context, game: ChosenGame) -> None:
        """It changes `game` in place."""
        super().__init__(context)
        self._game, self._speed, self._picture = game, game.speed, match_banner(game.variant)
        self._conflict = ""  # Why no match can start as things are set.

    @abstractmethod
    def seats(self) -> Seats:
        """Who is to play."""

    def resume(self) -> None:
        """After any change, so that a conflict is told at once."""
        try:
            self._check(self._game.maps.variant.rules)
            self._conflict = ""
        except GridcadeError as error:
            self._conflict = sentence(error.cause)

    def options(self, *seating: Choice, about: str = "") -> tuple[Widget, ...]:
        """All that is under the buttons."""
        game = self._game
        about = about or mode_explanation(game.mode)
        return (
            Choice("mode", tr("Mode"), mode_name(game.mode)),
            *seating,
            Choice("variant", tr("Rules"), tr(game.variant.title)),
            game.maps.widget(),
            Choice("wins", tr("Match"), tr("First to {wins_needed}", wins_needed=game.wins_needed)),
            game.speed.slider(),
            Text(self._conflict, "bad") if self._conflict else Text(about, "quiet"),
        )

    def choose(self, id: Id) -> Request:
        maps = self._game.maps
        if id == "maps":
            return maps.picker(self.context)
        if id == "twists":
            return Push(TwistsMenu(self.context, maps.variant, self._speed, self._take_rules))
        return Push(PastRounds(self.context)) if id == "replays" else None

    def help(self) -> Help:
        return match_help(self.context, self._game.maps.variant, self.seats(), self._game.mode)

    def adjust(self, id: Id, by: int) -> None:
        game = self._game
        if id == "mode":
            game.mode = stepped(MODES, game.mode, by)
        elif id == "wins":
            game.wins_needed = stepped(_WINS, game.wins_needed, by)
        elif id == "map":
            game.maps.adjust(by)
        elif id == "variant":
            game.take_variant(stepped(game.variants, game.variant, by))
            self._picture = match_banner(game.variant)
        elif id == "speed-bar":
            game.speed.adjust(by)
        self.resume()

    def _check(self, rules: Rules) -> None:
        """Raises if the mode or the seats rule them out."""
        Game(rules.replace(mode=self._game.mode), seed=0, snakes=max(2, self.seats().snakes))

    def _take_rules(self, rules: Rules) -> None:
        self._check(rules)
        self._game.maps.take_rules(rules)


def stepped(choices: Sequence[T], now: T, by: int) -> T:
    with suppress(ValueError):
        return choices[(choices.index(now) + by) % len(choices)]
    return choices[0]
