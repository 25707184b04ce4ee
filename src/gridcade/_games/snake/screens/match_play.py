"""One round of a match, and the score table after it."""

from collections.abc import Callable

from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._games.snake.match import KEYS, STEERING, Match, Seats, quietly
from gridcade._games.snake.screens.pace import Paced
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import describe
from gridcade._ui.actions import DIRECTIONS, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.form import Question
from gridcade._ui.screen import Pop, Push, Replace, Request
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.view import Button, Dialog, Gauge, Id, Play, Stat, Table, Text, Widget
from gridcade.snake._facade import Contest, Variant

_COUNTDOWN = 3
_BEAT = 0.7
# With every person out, the bots finish the round this many times as fast.
_HURRY = 6
_DEAF_TIME = 0.8
_PAD_WAYS = {action.value.pad[0]: way for action, way in DIRECTIONS.items()}


def match_help(context: Context, variant: Variant, seats: Seats) -> Help:
    text = paragraph(tr("The last snake alive wins the round."), describe(variant))
    keys: dict[Bindable, str] = {
        Action.PAUSE: tr("Pause"),
        Action.SPEED: tr("Set the speed"),
        Action.HOOD: tr("Look under the hood"),
    }
    sets = [
        (tr(name), tr("Player {number}", number=n + 1))
        for n, name in enumerate(list(KEYS)[: seats.players])
    ]
    if seats.players == 1:
        return Help(context, tr("Versus"), text, tr("Steer"), keys)
    return Help(context, tr("Versus"), text, "", keys, *sets)


class MatchPlay(Paced):
    def __init__(self, context: Context, match: Match, speed: Speed) -> None:
        self._match = match
        self._contest, board = match.next_round()
        super().__init__(context, board, speed)
        self._people = board.game.snakes[: match.seats.players]
        self._ready: set[int] = set()  # In a turn-based match, those who have given their key.
        self._count = _COUNTDOWN
        self._show_names()

    def view(self) -> Play:
        match, game = self._match, self._board.game
        names = match.seats.short_names()
        panel: list[Gauge] = []
        for snake, name, wins in zip(game.snakes, names, match.wins, strict=True):
            # Where eating wins the round, that is the count to watch.
            count = snake.eaten if game.rules.food_to_win else wins
            health = f"/{snake.health}" if game.rules.health > 1 and len(names) <= 4 else ""
            panel.append(Stat(name, f"{count}{health}", snake.colour))
        return self.play(tr("Round {round}", round=match.round), tuple(panel), self._notice())

    def claim_key(self, key: str, pad: int) -> bool:
        """A lone player has the usual bindings, and every controller."""
        if len(self._people) < 2:
            return False
        player, way = STEERING.get(key.removeprefix("pad-"), (0, None))
        if key.startswith("pad-"):
            player, way = pad, _PAD_WAYS.get(key)
        if way and player < len(self._people):
            self._turn(player, way)
        # Q is too near to W and A to quit on.
        return way is not None or key == "q"

    def act(self, action: Bindable) -> Request:
        if action in DIRECTIONS and len(self._people) == 1:
            self._turn(0, DIRECTIONS[action])
        return super().act(action)

    def help(self) -> Help:
        return match_help(self.context, self._match.variant, self._match.seats)

    def is_steered(self) -> bool:
        return not self._count and any(snake.alive for snake in self._people)

    def interval(self) -> float:
        is_watched = self.is_steered() or not self._people
        return _BEAT if self._count else super().interval() / (1 if is_watched else _HURRY)

    def step(self, now: float) -> Request:
        if self._count:
            self._count -= 1
            self._show_names()
            return None
        contest = self._contest
        self._ready.clear()
        self._board.follow(quietly(contest), now, self.interval())
        self._board.followed = next((s.number for s in contest.game.snakes if s.alive), 0)
        if not contest.over:
            return None
        self._match.score(contest)
        self._show_names()
        return Push(Standings(self.context, self._match, contest, self._next_round))

    def _next_round(self) -> Request:
        return Replace(MatchPlay(self.context, self._match, self._speed))

    def _show_names(self) -> None:
        """By the snakes' heads, before a round and after it."""
        is_resting = self._count > 0 or self._contest.over
        self._board.labels = dict(enumerate(self._match.seats.short_names())) if is_resting else {}

    def _turn(self, player: int, way: Direction) -> None:
        if self._people[player].turn(way) and self.by_turns:
            self._ready.add(player)
            if all(snake.number in self._ready for snake in self._people if snake.alive):
                self.deadline = self.context.clock()

    def _notice(self) -> Text | None:
        if self._count:
            keys = [
                f"P{n + 1} {tr(name)}" for n, name in enumerate(list(KEYS)[: len(self._people)])
            ]
            return Text("   ".join([*keys, tr("Get ready: {count}", count=self._count)]))
        waiting = [f"P{snake.number + 1}" for snake in self._people if snake.waiting]
        return (
            Text(tr("{waiting}: steer to go on.", waiting=", ".join(waiting))) if waiting else None
        )


class Standings(Question):
    def __init__(
        self, context: Context, match: Match, contest: Contest, onward: Callable[[], Request]
    ) -> None:
        super().__init__(context)
        self._match, self._contest, self._onward = match, contest, onward
        # Keys that were meant for the snake must not answer the question.
        self.deadline = context.clock() + _DEAF_TIME

    def widgets(self) -> tuple[Widget, ...]:
        match, names = self._match, self._match.seats.names()
        order = sorted(range(len(names)), key=lambda n: (-match.wins[n], -match.points[n]))
        rows = [
            (
                names[n],
                tr(
                    "{wins} of {wins_needed}, score {points}",
                    wins=match.wins[n],
                    wins_needed=match.wins_needed,
                    points=match.points[n],
                ),
            )
            for n in order
        ]
        faults = [
            Text(tr("{names} lost: {why}.", names=names[n], why=why), "bad")
            for n, why in self._contest.faults.items()
        ]
        onward = tr("Next round") if match.champion is None else tr("Play again")
        return Table(tuple(rows)), *faults[:1], Button("again", onward), Button("leave", tr("Quit"))

    def view(self) -> Dialog:
        match, winner = self._match, self._contest.winner
        name = "" if winner is None else match.seats.names()[winner]
        title = (
            tr("{name} wins round {round}", name=name, round=match.round) if name else tr("A draw")
        )
        title = title if match.champion is None else tr("{name} wins the match", name=name)
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("quit"))
        return Dialog(
            title, self.widgets(), self.focus, hints, "plain" if winner is None else "good"
        )

    def tick(self) -> Request:
        self.deadline = None
        return None

    def act(self, action: Bindable) -> Request:
        if self.deadline is not None:
            return None
        return self.choose("leave") if action == Action.BACK else super().act(action)

    def choose(self, id: Id) -> Request:
        if self.deadline is not None:
            return None
        return Pop(self._onward) if id == "again" else Pop(then=Pop)
