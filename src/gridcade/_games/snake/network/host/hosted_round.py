"""One round of a network game on the host, which runs the authoritative game and times it."""

import secrets
from collections.abc import Sequence
from concurrent.futures import Executor

from gridcade._games.snake.network.host.roster import Member
from gridcade._games.snake.network.host.round_encoder import RoundEncoder, describe_look
from gridcade._games.snake.network.host.setup import FinishedRound, Setup
from gridcade._games.snake.network.host.steering import BackgroundBot, TurnQueue
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.messages import TurnRequest
from gridcade._games.snake.network.protocol.names import name_in_seat
from gridcade._games.snake.network.protocol.wire import Message
from gridcade.snake import Died, Hit, Restarted, Swapped
from gridcade.snake._facade import Contest, make_bot, moves_to_respawn, pace_of, rival_colour

_HURRIED_PACE = 30  # With every person out, the bots finish at this many moves a second.
_MOST_LATE = 0.05  # Moves later than this are not made up for, as nobody could steer them.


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
        self._identities = [member.identity(seat) for seat, member in enumerate(players)]
        self._encoder = RoundEncoder(game)
        self._queues: dict[int, TurnQueue] = {}
        self._bots: dict[int, BackgroundBot] = {}
        for snake, member in zip(game.snakes, players, strict=True):
            if member.is_a_bot:
                self._bots[snake.number] = BackgroundBot(make_bot(member.name), snake, threads)
            else:
                self._queues[snake.number] = TurnQueue(snake)
        self._sent_taken = [0] * len(players)
        self._gone: set[int] = set()
        self._ms = self._ms_now()

    def take_turn(self, member: Member, turn: TurnRequest) -> None:
        if member in self.players and not member.is_a_bot:
            self._queues[self.players.index(member)].add(turn, self.game.steps)

    def give_up(self, member: Member) -> None:
        """Make this member's snake forfeit, at the next move at which it is alive."""
        if member in self.players:
            self._gone.add(self.players.index(member))

    def think(self) -> None:
        for bot in self._bots.values():
            bot.think(self.game)

    def step(self, now: float) -> Message:
        game = self.game
        for queue in self._queues.values():
            queue.steer(game.steps + 1, self._ms / 1000)
        bots = map(self._bots.get, range(len(self.players)))
        turns = [bot.answer(game) if bot else None for bot in bots]
        events = self.contest.play(turns, sorted(n for n in self._gone if game.snakes[n].alive))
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
        whole, look = self._encoder.whole(), self.setup.variant.look
        for seat, snake in enumerate(whole["snakes"]):
            snake |= self._identities[seat] | {"body_colour": rival_colour(seat, look)}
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
            **whole,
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
            name_in_seat(self._identities[seat]["name"], self.players[seat].number, seat)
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
