"""Choosing who plays a match of Snake, and where."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.rng import fresh_seed
from gridcade._core.text import sentence
from gridcade._games.snake.match import Match
from gridcade._games.snake.mode_words import mode_explanation, mode_name
from gridcade._games.snake.pictures import match_banner
from gridcade._games.snake.screens.cover import SnakeCover
from gridcade._games.snake.screens.map_picker import MapChoice
from gridcade._games.snake.screens.match_play import MatchPlay, match_help
from gridcade._games.snake.screens.names import Names, given_names
from gridcade._games.snake.screens.past_rounds import PastRounds
from gridcade._games.snake.screens.title import SnakeTitle
from gridcade._games.snake.screens.twists import TwistsMenu
from gridcade._games.snake.seats import KEYS, MOST_PLAYERS, MOST_SNAKES, Seats, bot_title
from gridcade._games.snake.speed import Speed
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.dialogs import Help, Message
from gridcade._ui.view import Button, Choice, Cover, Id, Text, Widget
from gridcade.snake import VARIANTS, Rules
from gridcade.snake._facade import (
    MODES,
    STRENGTHS,
    Variant,
    load_variant,
    round_length,
    seated_game,
)

T = TypeVar("T")
_WINS = (1, 2, 3, 5, 10)


class MatchSetup(SnakeCover):
    def __init__(
        self,
        context: Context,
        variant: Variant | None = None,
        seats: Seats | None = None,
        seed: int | None = None,
        speed: float | None = None,
        mode: str = "",
    ) -> None:
        super().__init__(context)
        variant, self._seats = variant or load_variant("arcade"), seats or Seats(1, ("medium",))
        self._variants = [
            variant if name == variant.name else load_variant(name) for name in VARIANTS
        ]
        if variant not in self._variants:
            self._variants.append(variant)
        self._variant, self._maps = variant, MapChoice(variant, self.context)
        self._mode = mode or usual_mode(variant.rules)
        self._seed, self._wins_needed = seed, 3
        self._speed = Speed(speed or context.settings.speed_for(variant.rules.speed))
        self._picture = match_banner(variant)
        self._conflict = ""  # Why no match can start as things are set.

    def resume(self) -> None:
        """After any change, so that a conflict is told at once."""
        try:
            seated_game(self._maps.variant.rules.replace(mode=self._mode), 0, self._seats.snakes)
            self._conflict = ""
        except GridcadeError as error:
            self._conflict = sentence(error.cause)

    def widgets(self) -> tuple[Widget, ...]:
        players, bots, _ = self._seats
        skills = dict.fromkeys(map(bot_title, bots))
        keys = ", ".join(f"{n + 1}: {tr(name)}" for n, name in enumerate(list(KEYS)[:players]))
        about = tr("Keys or controllers. {keys}", keys=keys) if players else tr("Only bots play.")
        if self._focus not in ("players", "names"):
            about = mode_explanation(self._mode)
        return (
            Button("start", tr("Start")),
            Button("maps", tr("Maps")),
            Button("twists", tr("Twists")),
            Button("names", tr("Names")),
            Button("replays", tr("Replays")),
            Button("autopilot", tr("Autopilot")),
            Choice("mode", tr("Mode"), mode_name(self._mode)),
            Choice("players", tr("People"), str(players)),
            Choice("bots", tr("Bots"), str(len(bots))),
            *([Choice("skill", tr("Skill"), ", ".join(skills))] if bots else []),
            Choice("variant", tr("Rules"), tr(self._variant.title)),
            self._maps.widget(),
            Choice(
                "wins", tr("Match"), tr("First to {wins_needed}", wins_needed=self._wins_needed)
            ),
            self._speed.slider(),
            Text(self._conflict, "bad") if self._conflict else Text(about, "quiet"),
        )

    def view(self) -> Cover:
        return self.cover(tr("Versus"))

    def choose(self, id: Id) -> Request:
        variant = self._maps.variant
        if id == "maps":
            return self._maps.picker(self.context)
        if id == "autopilot":
            return Push(SnakeTitle(self.context, variant, self._seed, pilot="perfect"))
        if id == "twists":
            return Push(TwistsMenu(self.context, variant, self._speed, self._take_rules))
        if id == "names":
            return Push(Names(self.context))
        if id == "replays":
            return Push(PastRounds(self.context))
        return self._start() if id == "start" else None

    def _take_rules(self, rules: Rules) -> None:
        """Raises if the mode or the seats rule them out."""
        seated_game(rules.replace(mode=self._mode), 0, self._seats.snakes)
        self._maps.take_rules(rules)

    def _start(self) -> Request:
        seed = fresh_seed() if self._seed is None else self._seed
        seats = self._seats._replace(given_names=given_names(self.context))
        try:
            variant = self.as_the_settings_ask(self._maps.variant)
            rules = variant.rules.replace(mode=self._mode)
            # A round takes the same time at any speed.
            rules = rules.replace(round_moves=round_length(rules, self._speed.chosen))
            match = Match(variant._replace(rules=rules), seats, self._wins_needed, seed)
            return Push(MatchPlay(self.context, match, self._speed))
        except GridcadeError as error:
            return Push(Message(self.context, tr("Cannot start"), sentence(str(error))))

    def help(self) -> Help:
        return match_help(self.context, self._maps.variant, self._seats, self._mode)

    def adjust(self, id: Id, by: int) -> None:
        players, bots, _ = self._seats
        if id == "players":
            self._seat(_step(range(MOST_PLAYERS + 1), players, by), len(bots))
        elif id == "bots":
            self._seat(
                players, _step(range(max(0, 2 - players), MOST_SNAKES - players + 1), len(bots), by)
            )
        elif id == "mode":
            self._mode = _step(MODES, self._mode, by)
        elif id == "skill":
            self._seats = Seats(players, (_step(STRENGTHS, bots[0], by),) * len(bots))
        elif id == "wins":
            self._wins_needed = _step(_WINS, self._wins_needed, by)
        elif id == "map":
            self._maps.adjust(by)
        elif id == "variant":
            self._variant = _step(self._variants, self._variant, by)
            self._maps, self._picture = (
                MapChoice(self._variant, self.context),
                match_banner(self._variant),
            )
        else:
            self._speed.adjust(by)
        self.resume()

    def _seat(self, players: int, bots: int) -> None:
        bots = max(2 - players, min(bots, MOST_SNAKES - players))
        names = self._seats.bots or ("medium",)
        self._seats = Seats(players, (names + names[-1:] * bots)[:bots])


def usual_mode(rules: Rules) -> str:
    """A rules file's own, or else a feast, unless extra lives rule that out."""
    return "feast" if rules.mode == "survival" and rules.lives == 1 else rules.mode


def _step(choices: Sequence[T], now: T, by: int) -> T:
    with suppress(ValueError):
        return choices[(choices.index(now) + by) % len(choices)]
    return choices[0]
