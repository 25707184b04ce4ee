"""One round of a match, and the score table after it."""

from collections.abc import Callable

from gridcade._app.actions import DIRECTIONS, IN_SNAKE, Action
from gridcade._app.context import Context
from gridcade._app.form import Form
from gridcade._app.match import KEYS, STEERING, Match, Seats, quietly
from gridcade._app.rules_text import describe
from gridcade._app.screen import Pop, Push, Replace, Request, Screen
from gridcade._app.screens.dialogs import Confirm, Help
from gridcade._app.screens.snake_dialogs import Pause, SpeedControl
from gridcade._app.screens.snake_ending import AGAIN, LEAVE
from gridcade._app.speed import Speed, next_due
from gridcade._app.view import Button, Dialog, Gauge, Play, Stat, Table, Text, Widget
from gridcade.snake._bots.contest import Contest
from gridcade.snake._variant import Variant

_COUNTDOWN = 3
_BEAT = 0.7
# With every person out, the bots finish the round this many times as fast.
_HURRY = 6
_DEAF_TIME = 0.8


def match_help(context: Context, variant: Variant, seats: Seats) -> Help:
    text = " ".join(["The last snake alive wins the round.", *describe(variant)])
    keys = {Action.PAUSE: "Pause", Action.SPEED: "Set the speed"}
    sets = [(name, f"Player {n + 1}") for n, name in enumerate(list(KEYS)[: seats.players])]
    alone = seats.players == 1
    return Help(context, "Versus", text, "Steer" * alone, keys, *([] if alone else sets))


class MatchPlay(Screen):
    listens = IN_SNAKE

    def __init__(self, context: Context, match: Match, speed: Speed) -> None:
        super().__init__(context)
        self._match, self._speed = match, speed
        self._contest, self._board = match.next_round()
        self._people = self._board.game.snakes[: match.seats.players]
        self._count = _COUNTDOWN

    def view(self) -> Play:
        match, game = self._match, self._board.game
        names = match.seats.short_names()
        self._board.labels = dict(enumerate(names)) if self._count or self._contest.over else {}
        panel: list[Gauge] = []
        for snake, name, wins in zip(game.snakes, names, match.wins, strict=True):
            # Where eating wins the round, that is the count to watch.
            count = snake.eaten if game.rules.food_to_win else wins
            health = f"/{snake.health}" if game.rules.health > 1 and len(names) <= 4 else ""
            panel.append(Stat(name, f"{count}{health}", snake.colour))
        hints = (
            self.hint(Action.PAUSE, "pause"),
            self.hint(Action.SPEED, "speed"),
            self.hint(Action.HELP, "help"),
            self.hint(Action.BACK, "quit"),
        )
        return Play(f"Round {match.round}", self._board, tuple(panel), hints, self._notice())

    def steer(self, key: str, pad: int) -> bool:
        """A lone player has the usual bindings, and every controller."""
        if len(self._people) < 2:
            return False
        player, way = STEERING.get(key.removeprefix("pad-"), (0, None))
        if key.startswith("pad-"):
            player, way = pad, DIRECTIONS.get(key.removeprefix("pad-"))
        if way and player < len(self._people):
            self._people[player].turn(way)
        # Q is too near to W and A to quit on.
        return way is not None or key == "q"

    def act(self, action: str) -> Request:
        context, match = self.context, self._match
        if action in DIRECTIONS and len(self._people) == 1:
            self._people[0].turn(DIRECTIONS[action])
        requests: dict[str, Callable[[], Screen]] = {
            Action.PAUSE: lambda: Pause(context, self._help, self._speed),
            Action.SPEED: lambda: SpeedControl(context, self._speed),
            Action.HELP: self._help,
            Action.BACK: lambda: Confirm(
                context, "Quit this match?", "Quit", "Keep playing", LEAVE
            ),
        }
        if action in requests:
            return Push(requests[action]())
        if action == AGAIN:
            return Replace(MatchPlay(context, match, self._speed))
        return Pop() if action == LEAVE else None

    def interrupt(self) -> Request:
        return self.act(Action.PAUSE)

    def resume(self) -> None:
        self.deadline = self.context.clock() + (_BEAT if self._count else self._interval())

    def tick(self) -> Request:
        if self._count:
            self._count -= 1
            self.resume()
            return None
        contest, now = self._contest, self.context.clock()
        while self.deadline is not None and self.deadline <= now:
            events = quietly(contest)
            due, interval = next_due(self.deadline, now), self._interval()
            self._board.follow(events, due, interval)
            self._board.followed = next((s.number for s in contest.game.snakes if s.alive), 0)
            if contest.over:
                self._match.score(contest)
                return Push(Standings(self.context, self._match, contest))
            self.deadline = due + interval
        return None

    def _help(self) -> Help:
        return match_help(self.context, self._match.variant, self._match.seats)

    def _interval(self) -> float:
        is_watched = any(snake.alive for snake in self._people) or not self._people
        return 1 / self._speed.pace(self._board.game) / (1 if is_watched else _HURRY)

    def _notice(self) -> Text | None:
        if self._count:
            keys = [f"P{n + 1} {name}" for n, name in enumerate(list(KEYS)[: len(self._people)])]
            return Text("   ".join([*keys, f"Get ready: {self._count}"]))
        waiting = [f"P{snake.number + 1}" for snake in self._people if snake.waiting]
        return Text(f"{', '.join(waiting)}: steer to go on.") if waiting else None


class Standings(Form):
    def __init__(self, context: Context, match: Match, contest: Contest) -> None:
        super().__init__(context)
        self._match, self._contest = match, contest
        # Keys that were meant for the snake must not answer the question.
        self.deadline = context.clock() + _DEAF_TIME

    def widgets(self) -> tuple[Widget, ...]:
        match, names = self._match, self._match.seats.names()
        order = sorted(range(len(names)), key=lambda n: (-match.wins[n], -match.points[n]))
        rows = [
            (names[n], f"{match.wins[n]} of {match.wins_needed}, score {match.points[n]}")
            for n in order
        ]
        faults = [
            Text(f"{names[n]} lost: {why}.", "bad") for n, why in self._contest.faults.items()
        ]
        onward = "Next round" if match.champion is None else "Play again"
        return Table(tuple(rows)), *faults[:1], Button(AGAIN, onward), Button(LEAVE, "Quit")

    def view(self) -> Dialog:
        match, winner = self._match, self._contest.winner
        prize = "the match" if match.champion is not None else f"round {match.round}"
        title = "A draw" if winner is None else f"{match.seats.names()[winner]} wins {prize}"
        hints = self.hint(Action.ACCEPT, "choose"), self.hint(Action.BACK, "quit")
        return Dialog(
            title, self.widgets(), self.focus, hints, "plain" if winner is None else "good"
        )

    def tick(self) -> Request:
        self.deadline = None
        return None

    def act(self, action: str) -> Request:
        if self.deadline is not None:
            return None
        return Pop(LEAVE) if action == Action.BACK else super().act(action)

    def sideways(self, by: int) -> None:
        self.move_focus(by)
