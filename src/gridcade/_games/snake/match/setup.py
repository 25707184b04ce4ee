"""The Versus page, which sets up a local match of Snake."""

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.rng import fresh_seed
from gridcade._core.text import sentence
from gridcade._games.snake.match.game_choice import ChosenGame, GameChoice, stepped
from gridcade._games.snake.match.names import Names, given_names
from gridcade._games.snake.match.play import Match, MatchPlay
from gridcade._games.snake.match.seats import KEYS, MOST_PLAYERS, MOST_SNAKES, Seats, bot_title
from gridcade._games.snake.solo.title import SnakeTitle
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request, Screen
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.view import Button, Choice, Cover, Id, Widget
from gridcade.snake._facade import STRENGTHS, Variant, load_variant, match_mode, round_length


class MatchSetup(GameChoice):
    """The Versus page, on which the players, bots and rules of a match are chosen."""

    starts_match = True

    def __init__(
        self,
        context: Context,
        variant: Variant | None = None,
        seats: Seats | None = None,
        seed: int | None = None,
        speed: float | None = None,
        mode: str = "",
    ) -> None:
        variant = variant or load_variant("arcade")
        speed = speed or context.settings.speed_for(variant.rules.speed)
        super().__init__(
            context, ChosenGame(context, variant, mode or match_mode(variant.rules), speed)
        )
        self._seats, self._seed = seats or Seats(1, ("medium",)), seed

    def seats(self) -> Seats:
        return self._seats._replace(given_names=given_names(self.context))

    def widgets(self) -> tuple[Widget, ...]:
        players, bots, _ = self._seats
        skills = dict.fromkeys(map(bot_title, bots))
        keys = ", ".join(f"{n + 1}: {tr(name)}" for n, name in enumerate(list(KEYS)[:players]))
        about = tr("Keys or controllers. {keys}", keys=keys) if players else tr("Only bots play.")
        seating = (
            Choice("players", tr("People"), str(players)),
            Choice("bots", tr("Bots"), str(len(bots))),
            *([Choice("skill", tr("Skill"), ", ".join(skills))] if bots else []),
        )
        return (
            Button("start", tr("Start")),
            *self._game.maps.menus(),
            Button("names", tr("Names")),
            Button("replays", tr("Replays")),
            Button("autopilot", tr("Autopilot")),
            *([Button("network", tr("Network"))] if self.context.has_network else []),
            *self.options(*seating, about=about if self._focus in ("players", "names") else ""),
        )

    def view(self) -> Cover:
        return self.cover(tr("Versus"))

    def choose(self, id: Id) -> Request:
        if id == "autopilot":
            variant = self._game.maps.variant
            return Push(SnakeTitle(self.context, variant, self._seed, pilot="perfect"))
        if id == "network":
            return Push(self.host_or_join())
        if id == "names":
            return Push(Names(self.context))
        return self._start() if id == "start" else super().choose(id)

    def host_or_join(self) -> Screen:
        # Imported late, because the networking code is slow to load.
        from gridcade._games.snake.network.screens.entrance import HostOrJoin

        return HostOrJoin(self.context, self._game, self._seats)

    def _start(self) -> Request:
        seed = fresh_seed() if self._seed is None else self._seed
        try:
            variant = self._game.as_played()
            # A round takes the same time at any speed.
            moves = round_length(variant.rules, self._speed.chosen)
            variant = variant._replace(rules=variant.rules.replace(round_moves=moves))
            match = Match(variant, self.seats(), self._game.wins_needed, seed)
            return Push(MatchPlay(self.context, match, self._speed))
        except GridcadeError as error:
            return Push(Message(self.context, tr("Cannot start"), sentence(str(error))))

    def adjust(self, id: Id, by: int) -> None:
        players, bots, _ = self._seats
        if id == "players":
            self._seat(stepped(range(MOST_PLAYERS + 1), players, by), len(bots))
        elif id == "bots":
            counts = range(max(0, 2 - players), MOST_SNAKES - players + 1)
            self._seat(players, stepped(counts, len(bots), by))
        elif id == "skill":
            self._seats = Seats(players, (stepped(STRENGTHS, bots[0], by),) * len(bots))
        super().adjust(id, by)

    def _seat(self, players: int, bots: int) -> None:
        bots = max(2 - players, min(bots, MOST_SNAKES - players))
        names = self._seats.bots or ("medium",)
        self._seats = Seats(players, (names + names[-1:] * bots)[:bots])
