"""Choosing a match's variant, map, twists, mode, length and speed, locally or as a host."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import TypeVar

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._games.snake.match.past_rounds import PastRounds
from gridcade._games.snake.match.play import match_help
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.pictures import match_banner
from gridcade._games.snake.screens.chosen_rules import ChosenRules, MapPicker
from gridcade._games.snake.screens.cover import SnakeCover, with_settings_applied
from gridcade._games.snake.screens.twists import TwistsMenu
from gridcade._games.snake.solo.title import open_rules_file
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import PLAIN_CHOICES, describe_hazards, mode_explanation, mode_name
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.view import Choice, Id, Text, Widget
from gridcade.snake import VARIANTS, Game, Rules
from gridcade.snake._facade import MODES, Variant, is_exact, load_variant, match_mode

T = TypeVar("T")
_WINS = (1, 2, 3, 5, 10)


class ChosenGame:
    """The variant, map, twists, mode, length and speed that are chosen for a match."""

    def __init__(self, context: Context, variant: Variant, mode: str, speed: float) -> None:
        self._context = context
        self.variants = [
            variant if name == variant.name else load_variant(name) for name in VARIANTS
        ]
        if variant not in self.variants:
            self.variants.append(variant)
        self.variant, self.maps = variant, ChosenRules(variant, context)
        self.mode, self.speed, self.wins_needed = mode, Speed(speed), 3
        self._usual_speed = context.settings.speed_for(variant.rules.speed)

    def take_variant(self, variant: Variant) -> None:
        """Change the variant. The mode follows it, unless the player has chosen another.

        Exact rules always bring their own mode. They bring their speed too, unless one is chosen.
        """
        old, new, usual_speed = self.variant.rules, variant.rules, self._context.settings.speed_for
        if is_exact(new) or self.mode == match_mode(old):
            self.mode = match_mode(new)
        if is_exact(old) != is_exact(new) and self.speed.chosen == self._usual_speed:
            self.speed.chosen = self._usual_speed = usual_speed(new.speed)
        self.variant, self.maps = variant, ChosenRules(variant, self._context)

    def as_played(self) -> Variant:
        """Return the variant with the chosen map and mode. Raises if they conflict."""
        variant = with_settings_applied(self._context, self.maps.variant)
        return variant._replace(rules=variant.rules.replace(mode=self.mode))

    def copy(self) -> ChosenGame:
        twin = copy(self)
        twin.maps, twin.speed = copy(self.maps), copy(self.speed)
        return twin


class GameChoice(SnakeCover):
    """The base of the pages on which a match's options are chosen. It edits a `ChosenGame`."""

    starts_match = False  # Whether its first button starts a match, and does not just close it.

    def __init__(self, context: Context, game: ChosenGame) -> None:
        """Open the page, which changes `game` in place."""
        super().__init__(context, game.speed)
        self._game, self._picture = game, match_banner(game.maps.variant)
        self._conflict = ""  # Why no match can start as things are set.

    @abstractmethod
    def seats(self) -> Seats:
        """Return the people and bots who will play."""

    def resume(self) -> None:
        """Check the choice again after any change, so that a conflict shows at once."""
        try:
            self._check(self._game.maps.variant.rules)
            self._conflict = ""
        except GridcadeError as error:
            self._conflict = sentence(error.cause)

    def options(self, *seating: Choice, about: str = "") -> tuple[Widget, ...]:
        """The widgets below the buttons."""
        game = self._game
        hazards = describe_hazards(game.maps.variant.rules) if self._focus == "hazard_every" else ""
        about = about or hazards or mode_explanation(game.mode)
        # Exact rules have no other mode. Their hazards take its row, so that no other row moves.
        *first, ground = game.maps.widgets()
        return (
            *(first or [Choice("mode", tr("Mode"), mode_name(game.mode))]),
            *seating,
            Choice("variant", tr("Rules"), tr(game.variant.title)),
            ground,
            Choice("wins", tr("Match"), tr("First to {wins_needed}", wins_needed=game.wins_needed)),
            game.speed.slider(),
            Text(self._conflict, "bad") if self._conflict else Text(about, "quiet"),
        )

    def choose(self, id: Id) -> Request:
        maps = self._game.maps
        if id == "maps":
            return Push(MapPicker(self.context, maps, open_rules_file))
        if id == "twists":
            start = partial(self.choose, "start") if self.starts_match else None
            menu = TwistsMenu(self.context, maps.variant, self._speed, self._take_rules, start)
            return Push(menu)
        return Push(PastRounds(self.context)) if id == "replays" else None

    def help(self) -> Help:
        return match_help(self.context, self._game.maps.variant, self.seats(), self._game.mode)

    def adjust(self, id: Id, by: int) -> None:
        game = self._game
        if id == "mode":
            game.mode = stepped(MODES, game.mode, by)
        elif id == "wins":
            game.wins_needed = stepped(_WINS, game.wins_needed, by)
        elif id == "variant":
            game.take_variant(stepped(game.variants, game.variant, by))
        elif id == "speed-bar":
            game.speed.adjust(by)
        game.maps.adjust(id, by)
        if id == "variant" or id in PLAIN_CHOICES:
            self._picture = match_banner(game.maps.variant)
        self.resume()

    def _check(self, rules: Rules) -> None:
        """Raise GridcadeError if these rules do not suit the mode or the number of snakes."""
        Game(rules.replace(mode=self._game.mode), seed=0, snakes=max(2, self.seats().snakes))

    def _take_rules(self, rules: Rules) -> None:
        self._check(rules)
        self._game.maps.take_rules(rules)


def stepped(choices: Sequence[T], now: T, by: int) -> T:
    """Return the choice `by` places after `now`, or the first if `now` is not among them."""
    return choices[(choices.index(now) + by) % len(choices)] if now in choices else choices[0]
