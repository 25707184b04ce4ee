"""A game in which bots steer some of the snakes, or all."""

from collections.abc import Callable, Sequence
from functools import partial

from gridcade._core.geometry import Direction
from gridcade.snake._bots.bot import Bot, BotError
from gridcade.snake._events import Ate, Died, Event, Moved, Restarted
from gridcade.snake._game import Game

_MOST_RESCUES = 100  # A snake that cannot die could be boxed in, start again and eat for ever.


class Contest:
    """Plays a game with its bots: asks them for turns, and records deaths and forfeits."""

    def __init__(self, game: Game, bots: Sequence[Bot | None]) -> None:
        """`bots` has None for each snake that a person steers."""
        self.game = game
        self.faults: dict[int, str] = {}
        self.fault_kinds: dict[int, str] = {}  # Such as an error or an overrun.
        self.tracebacks: dict[int, str] = {}  # Of the faults that were exceptions.
        self.forfeits: dict[int, int] = {}  # For each snake that forfeited, the step count then.
        self._bots = [(snake, bot) for snake, bot in zip(game.snakes, bots, strict=True) if bot]
        self.has_separate_bots = any(bot.is_separate for _, bot in self._bots)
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

    def ask_bots(self) -> tuple[list[Direction | None], list[int]]:
        """Each snake's turn, and the snakes whose bots failed, to pass to `play`.

        The game is not changed, so another thread may do the waiting.
        """
        game, failed = self.game, []
        turns: list[Direction | None] = [None] * len(game.snakes)
        for snake, bot in self._bots:
            if snake.health:
                try:
                    turns[snake.number] = bot.turn(game, snake.number)
                except BotError as error:
                    self.faults[snake.number] = str(error)
                    self.fault_kinds[snake.number] = error.kind
                    if error.traceback:
                        self.tracebacks[snake.number] = error.traceback
                    failed.append(snake.number)
        return turns, failed

    def goodbyes(self) -> list[Callable[[], None]]:
        """For each bot, a function that calls its `finish`, which may have to wait for a server."""
        return [partial(bot.finish, self.game.view(snake.number)) for snake, bot in self._bots]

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
        return events
