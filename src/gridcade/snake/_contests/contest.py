"""A game in which bots steer some of the snakes, or all."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from gridcade._core.geometry import Direction
from gridcade.snake._bots.bot import ERROR, UNLOADABLE, Bot, BotError, now
from gridcade.snake._events import Ate, Died, Event, Moved, Restarted
from gridcade.snake._game import Game

_MOST_RESCUES = 100  # A snake that cannot die could be boxed in, start again and eat for ever.
# Where missed moves are repeated, a bot forfeits only once it has been silent for so many moves in
# a row and so many seconds. At 500 ms a move, a snake has hit a wall of 11x11 by then.
_MOST_SILENT_MOVES, _MOST_SILENT_SECONDS = 3, 6


@dataclass
class Misses:
    """The moves that one bot did not give, and for which its last move was repeated."""

    first: BotError
    first_step: int
    count: int = 0
    last: BotError | None = None
    # Of the latest unbroken run: its length, the step after it, and the time that was waited.
    in_a_row: int = 0
    until: int = 0
    seconds: float = 0

    def add(self, error: BotError, step: int, seconds: float) -> None:
        if step != self.until:
            self.in_a_row, self.seconds = 0, 0
        self.count, self.in_a_row = self.count + 1, self.in_a_row + 1
        self.last, self.until = error, step + 1
        if error.kind != ERROR:
            self.seconds += seconds

    @property
    def is_hopeless(self) -> bool:
        return self.in_a_row >= _MOST_SILENT_MOVES and self.seconds >= _MOST_SILENT_SECONDS


class Contest:
    """Plays a game with its bots: asks them for turns, and records deaths and forfeits."""

    def __init__(self, game: Game, bots: Sequence[Bot | None]) -> None:
        """`bots` has None for each snake that a person steers."""
        self.game = game
        self.faults: dict[int, str] = {}
        self.fault_kinds: dict[int, str] = {}  # Such as an error or an overrun.
        self.tracebacks: dict[int, str] = {}  # Of the faults that were exceptions.
        self.forfeits: dict[int, int] = {}  # For each snake that forfeited, the step count then.
        self.misses: dict[int, Misses] = {}
        self._forgives = game._phases.repeats_missed_moves
        self.bots = [(snake, bot) for snake, bot in zip(game.snakes, bots, strict=True) if bot]
        self.has_separate_bots = any(bot.is_separate for _, bot in self.bots)
        # A snake can reach any food within one lap of the field.
        self._most_hungry_steps = 2 * game.rules.width * game.rules.height + 100
        self._hungry_steps = self._rescues = 0
        self.deaths: list[tuple[int, Died]] = []  # Each with the step count when it happened.

    @property
    def is_stalled(self) -> bool:
        """Whether a game with no time limit has gone too long with no eating, or with no end."""
        is_stuck = self._hungry_steps > self._most_hungry_steps or self._rescues > _MOST_RESCUES
        return is_stuck and not self.game._phases.is_timed

    @property
    def over(self) -> bool:
        return self.game.outcome is not None or self.is_stalled

    @property
    def winner(self) -> int | None:
        """As `Game.winner`, but a game that has stalled is judged as it stands."""
        return self.game._leader() if self.over else None

    def deaths_as_data(self) -> list[dict[str, object]]:
        return [
            {"step": step, "snake": death.snake, "cause": death.cause.value, "by": death.by}
            for step, death in self.deaths
        ]

    def step(self) -> list[Event]:
        """Waits for the bots, and plays their turns."""
        turns, failed = self.ask_bots()
        events = self.play(turns, failed)
        if self.has_separate_bots and self.over:
            for goodbye in self.goodbyes():
                goodbye()
        return events

    def ask_bots(
        self, known: Mapping[int, Direction] | None = None
    ) -> tuple[list[Direction | None], list[int]]:
        """Each snake's turn, and the snakes whose bots failed, to pass to `play`.

        The game is not changed, so another thread may do the waiting. A snake whose turn is
        `known` already is not asked.
        """
        game, failed = self.game, []
        turns: list[Direction | None] = [None] * len(game.snakes)
        for snake, bot in self.bots:
            if known and snake.number in known:
                turns[snake.number] = known[snake.number]
            elif snake.health:
                started = now() if self._forgives else 0
                try:
                    turns[snake.number] = bot.turn(game, snake.number)
                except BotError as error:
                    if not self._repeats(snake.number, error, now() - started):
                        self._blame(snake.number, error)
                        failed.append(snake.number)
        return turns, failed

    def _repeats(self, seat: int, error: BotError, seconds: float) -> bool:
        """Counts a missed move, and returns whether the snake plays on by going straight."""
        if not self._forgives or error.kind == UNLOADABLE:
            return False
        misses = self.misses.setdefault(seat, Misses(error, self.game.steps))
        if misses.is_hopeless and misses.until == self.game.steps:
            return False
        misses.add(error, self.game.steps, seconds)
        return True

    def _blame(self, seat: int, error: BotError) -> None:
        self.faults[seat], self.fault_kinds[seat] = str(error), error.kind
        if error.traceback:
            self.tracebacks[seat] = error.traceback

    def goodbyes(self) -> list[Callable[[], None]]:
        """For each bot, a function that calls its `finish`, which may have to wait for a server."""
        return [partial(bot.finish, self.game.view(snake.number)) for snake, bot in self.bots]

    def play(self, turns: Sequence[Direction | None], failed: Sequence[int] = ()) -> list[Event]:
        """Plays one step with these turns. The `failed` snakes forfeit first."""
        game, events = self.game, []
        if failed:
            events = game._forfeit([game.snakes[number] for number in failed])
            self.forfeits |= dict.fromkeys(failed, game.steps)
        events += game.step(*turns)
        self._hungry_steps += 1
        if len(events) != 1 or type(events[0]) is not Moved:
            if any(type(event) is Ate for event in events):
                self._hungry_steps = 0
            if game.rules.no_dying:
                self._rescues += sum(type(event) is Restarted for event in events)
            self.deaths += [(game.steps, event) for event in events if type(event) is Died]
            for seat, misses in self.misses.items():
                # A snake that its bot had stopped steering has died of the bot's fault.
                is_adrift = misses.until == game.steps and misses.in_a_row >= min(2, game.steps)
                if misses.last and is_adrift and not game.snakes[seat].alive:
                    self._blame(seat, misses.last)
        return events
