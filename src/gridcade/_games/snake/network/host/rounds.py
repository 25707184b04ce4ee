"""Plays a hosted match's rounds one after another, and makes each move on time."""

import secrets
import time
from asyncio import SelectorEventLoop, TimerHandle
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._games.snake.network.host.roster import Member, Roster
from gridcade._games.snake.network.host.round_encoder import RoundEncoder, describe_look
from gridcade._games.snake.network.host.setup import FinishedRound, Setup
from gridcade._games.snake.network.host.steering import BackgroundBot, TurnQueue
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.messages import TurnRequest, name_in_seat
from gridcade._games.snake.network.protocol.wire import Message
from gridcade.snake import Died, Hit, Restarted, Swapped
from gridcade.snake._facade import (
    Contest,
    face_the_open,
    make_bot,
    moves_to_respawn,
    pace_of,
    rival_colour,
)

# The usual timers count whole milliseconds and wake late, so the end of a wait is a plain sleep.
_LAST_SECONDS = 0.003

_HURRIED_PACE = 30  # With every person out, the bots finish at this many moves a second.
_MOST_LATE = 0.05  # Moves later than this are not made up for, as nobody could steer them.


class PunctualLoop(SelectorEventLoop):
    """The host's event loop, with a timer that is exact enough for the moves.

    It is a selector loop, as Windows' usual one would take over the main thread's signals.
    """

    def call_punctually_at(self, when: float, function: Callable[[], None]) -> TimerHandle:
        def sleep_and_call() -> None:
            time.sleep(max(0, when - self.time()))
            function()

        return self.call_at(when - _LAST_SECONDS, sleep_and_call)


class HostedRound:
    """Plays one round from the people's turns and the bots' choices, and describes each move."""

    def __init__(
        self, setup: Setup, players: Sequence[Member], number: int, threads: Executor, now: float
    ) -> None:
        self.setup, self.players, self.number = setup, players, number
        # A long seed, since a guest could work out a short one from where the food appears.
        self.game = game = setup.new_game(len(players), secrets.randbits(64))
        self.contest = Contest(game, [None] * len(players))
        self.due = now + limits.COUNTDOWN
        self._seat_fields = [member.seat_fields(seat) for seat, member in enumerate(players)]
        self._encoder = RoundEncoder(game)
        self._queues: dict[int, TurnQueue] = {}
        self._bots: dict[int, BackgroundBot] = {}
        for snake, member in zip(game.snakes, players, strict=True):
            if member.is_a_bot:
                self._bots[snake.number] = BackgroundBot(make_bot(member.name), snake, threads)
            else:
                self._queues[snake.number] = TurnQueue(snake)
                face_the_open(game, snake)
        self._sent_taken = [0] * len(players)
        self._forfeiting: set[int] = set()
        self._ms = self._ms_now()

    def take_turn(self, member: Member, turn: TurnRequest) -> None:
        if member in self.players and not member.is_a_bot:
            self._queues[self.players.index(member)].add(turn, self.game.steps)

    def give_up(self, member: Member) -> None:
        """Make this member's snake forfeit, at the next move at which it is alive."""
        if member in self.players:
            self._forfeiting.add(self.players.index(member))

    def think(self) -> None:
        for bot in self._bots.values():
            bot.think(self.game, self._ms / 1000, len(self._bots))

    def step(self, now: float) -> Message:
        game = self.game
        for queue in self._queues.values():
            queue.steer(game.steps + 1, self._ms / 1000)
        bots = map(self._bots.get, range(len(self.players)))
        turns = [bot.answer(game) if bot else None for bot in bots]
        forfeits = sorted(n for n in self._forfeiting if game.snakes[n].alive)
        events = self.contest.play(turns, forfeits)
        for event in events:
            if isinstance(event, Hit | Died | Swapped | Restarted) and event.snake in self._queues:
                self._queues[event.snake].drop_all()
        message = self._encoder.step(events)
        if (ms := self._ms_now()) != self._ms:
            message["ms"] = self._ms = ms
        self.due = (self.due if now - self.due < _MOST_LATE else now) + ms / 1000
        return message

    def with_turns_taken(self, step: Message) -> dict[Member, Message]:
        """A copy of `step` for each player who must be told that a turn of theirs was taken."""
        messages = {}
        for number, queue in self._queues.items():
            if queue.taken != self._sent_taken[number]:
                self._sent_taken[number] = queue.taken
                entries = {entry["snake"]: entry for entry in step.get("snakes", ())}
                entries[number] = entries.get(number, {}) | {"snake": number, "taken": queue.taken}
                messages[self.players[number]] = step | {"snakes": list(entries.values())}
        return messages

    def describe(self, now: float) -> Message:
        state, look = self._encoder.full_state(), self.setup.variant.look
        for seat, snake in enumerate(state["snakes"]):
            snake |= self._seat_fields[seat] | {"body_colour": rival_colour(seat, look)}
            snake["taken"] = self._sent_taken[seat]
        countdown = 0 if self.game.steps or self.contest.over else max(0, self.due - now)
        return {
            "type": "round",
            "round": self.number,
            "ms": self._ms,
            "starts_in_ms": round(countdown * 1000),
            "title": self.setup.variant.title,
            "wins_needed": self.setup.wins_needed,
            "look": describe_look(look),
            **state,
        }

    def score(self) -> Message:
        """Count the win of a round that is over, and return its `result` message."""
        winner, outcome, champion = self.contest.winner, self.game.outcome, None
        if winner is not None:
            self.players[winner].wins += 1
            if self.players[winner].wins >= self.setup.wins_needed:
                champion = winner
        return {
            "type": "result",
            "round": self.number,
            "outcome": outcome.value if outcome else "stalled",
            "winner": winner,
            "wins": [member.wins for member in self.players],
            "champion": champion,
        }

    def finished(self, champion: int | None) -> FinishedRound:
        people = tuple(
            name_in_seat(self._seat_fields[seat]["name"], self.players[seat].number, seat)
            for seat in self._queues
        )
        bots = tuple(member.name for member in self.players if member.is_a_bot)
        setup = self.setup
        return FinishedRound(
            self.contest, setup.variant, people, bots, setup.starting_speed, champion
        )

    def _ms_now(self) -> float:
        game = self.game
        pace = pace_of(game, self.setup.starting_speed)
        people = [game.snakes[number] for number in self._queues]
        if people and not any(s.alive or moves_to_respawn(game, s) is not None for s in people):
            pace = max(pace, _HURRIED_PACE)
        return round(1000 / min(pace, limits.TOP_SPEED), 2)


class Rounds:
    """Starts rounds, times their moves, and sends each step and result to the guests."""

    def __init__(
        self, roster: Roster, loop: PunctualLoop, on_end: Callable[[FinishedRound], None]
    ) -> None:
        self.current: HostedRound | None = None  # The one under way.
        self._latest: HostedRound | None = None
        self._result: Message | None = None
        self._roster, self._loop, self._on_end = roster, loop, on_end
        self._number = 0  # Of the last round of this match.
        self._timer: TimerHandle | None = None
        self._threads = ThreadPoolExecutor(limits.MOST_SNAKES, "gridcade-bot")

    def new_match(self) -> None:
        """Count rounds and wins afresh. A round under way still belongs to the old match."""
        self._number = 0
        if self.current is None:
            self._roster.clear_wins()

    def start(self, setup: Setup) -> None:
        players, now = self._roster.players, self._loop.time()
        if self.current:
            raise GridcadeError(tr("a round is under way"))
        if len(players) < 2:
            raise GridcadeError(tr("a round needs at least two snakes"))
        if not self._number:
            self.new_match()
        started = HostedRound(setup, players, self._number + 1, self._threads, now)
        self.current = self._latest = started
        self._number, self._result = started.number, None
        self._roster.broadcast(started.describe(now))
        self._await_move(started)

    def catch_up_messages(self, version: int) -> list[Message]:
        """Return the latest `round` and any `result`, if a guest of that version can read them."""
        if self._latest is None or self._latest.setup.version > version:
            return []
        whole = self._latest.describe(self._loop.time())
        return [message for message in (whole, self._result) if message]

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _await_move(self, playing: HostedRound) -> None:
        self._timer = self._loop.call_punctually_at(playing.due, lambda: self._move(playing))
        playing.think()

    def _move(self, playing: HostedRound) -> None:
        step = playing.step(self._loop.time())
        self._roster.broadcast(step, playing.with_turns_taken(step))
        if not playing.contest.over:
            self._await_move(playing)
            return
        self.current, self._result = None, playing.score()
        champion = self._result["champion"]
        if champion is not None:
            self._number = 0
        self._on_end(playing.finished(champion))
        self._roster.broadcast(self._result)
