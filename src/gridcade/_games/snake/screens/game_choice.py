"""Choosing what a match is played by: its mode, rules, map, twists, length and speed."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._games.snake.mode_words import mode_explanation, mode_name
from gridcade._games.snake.pictures import match_banner
from gridcade._games.snake.screens.cover import SnakeCover
from gridcade._games.snake.screens.map_picker import MapChoice
from gridcade._games.snake.screens.match_play import match_help
from gridcade._games.snake.screens.past_rounds import PastRounds
from gridcade._games.snake.screens.twists import TwistsMenu
from gridcade._games.snake.seats import Seats
from gridcade._games.snake.speed import Speed
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.view import Choice, Id, Text, Widget
from gridcade.snake import VARIANTS, Rules
from gridcade.snake._facade import MODES, Variant, load_variant, seated_game

T = TypeVar("T")
_WINS = (1, 2, 3, 5, 10)


class GameChoice(SnakeCover):
    def __init__(
        self, context: Context, variant: Variant, mode: str, speed: Speed, wins_needed: int = 3
    ) -> None:
        super().__init__(context)
        self._variants = [
            variant if name == variant.name else load_variant(name) for name in VARIANTS
        ]
        if variant not in self._variants:
            self._variants.append(variant)
        self._take_variant(variant)
        self._mode, self._speed, self._wins_needed = mode, speed, wins_needed
        self._conflict = ""  # Why no match can start as things are set.

    @abstractmethod
    def seats(self) -> Seats:
        """Who is to play."""

    def chosen(self) -> Variant:
        """With its mode set. Raises if the mode rules it out."""
        variant = self.as_the_settings_ask(self._maps.variant)
        return variant._replace(rules=variant.rules.replace(mode=self._mode))

    def resume(self) -> None:
        """After any change, so that a conflict is told at once."""
        try:
            self._check(self._maps.variant.rules)
            self._conflict = ""
        except GridcadeError as error:
            self._conflict = sentence(error.cause)

    def options(self, *seating: Choice, about: str = "") -> tuple[Widget, ...]:
        """All that is under the buttons."""
        wins = tr("First to {wins_needed}", wins_needed=self._wins_needed)
        about = about or mode_explanation(self._mode)
        return (
            Choice("mode", tr("Mode"), mode_name(self._mode)),
            *seating,
            Choice("variant", tr("Rules"), tr(self._variant.title)),
            self._maps.widget(),
            Choice("wins", tr("Match"), wins),
            self._speed.slider(),
            Text(self._conflict, "bad") if self._conflict else Text(about, "quiet"),
        )

    def choose(self, id: Id) -> Request:
        if id == "maps":
            return self._maps.picker(self.context)
        if id == "twists":
            return Push(TwistsMenu(self.context, self._maps.variant, self._speed, self._take_rules))
        return Push(PastRounds(self.context)) if id == "replays" else None

    def help(self) -> Help:
        return match_help(self.context, self._maps.variant, self.seats(), self._mode)

    def adjust(self, id: Id, by: int) -> None:
        if id == "mode":
            self._mode = stepped(MODES, self._mode, by)
        elif id == "wins":
            self._wins_needed = stepped(_WINS, self._wins_needed, by)
        elif id == "map":
            self._maps.adjust(by)
        elif id == "variant":
            self._take_variant(stepped(self._variants, self._variant, by))
        elif id == "speed-bar":
            self._speed.adjust(by)
        self.resume()

    def _take_variant(self, variant: Variant) -> None:
        self._variant, self._maps = variant, MapChoice(variant, self.context)
        self._picture = match_banner(variant)

    def _check(self, rules: Rules) -> None:
        """Raises if the mode or the seats rule them out."""
        seated_game(rules.replace(mode=self._mode), 0, max(2, self.seats().snakes))

    def _take_rules(self, rules: Rules) -> None:
        self._check(rules)
        self._maps.take_rules(rules)


def stepped(choices: Sequence[T], now: T, by: int) -> T:
    with suppress(ValueError):
        return choices[(choices.index(now) + by) % len(choices)]
    return choices[0]
