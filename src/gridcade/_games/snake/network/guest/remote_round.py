"""A round that is played on another machine, as a game that the usual painters can draw."""

from collections.abc import Callable

from gridcade._core.geometry import Direction, Point
from gridcade._games.snake.network.guest.prediction import Prediction
from gridcade._games.snake.network.guest.round_state import EventReader, RoundState
from gridcade._games.snake.network.protocol.limits import LONGEST_WAIT_MS, MOST_ROUNDS, MOST_SNAKES
from gridcade._games.snake.network.protocol.messages import TurnRequest, read_entrant
from gridcade._games.snake.network.protocol.wire import Fields
from gridcade.snake import Bonus, Died, Ended, Event, Extras, Moved, Outcome
from gridcade.snake._facade import Mirror, points_of

_DEATHS_KEPT = 64


class RemoteRound:
    """Keeps a mirror of the host's game up to date, with the guest's own snake drawn ahead."""

    def __init__(
        self, message: Fields, guest_id: int | None, came_at: float, is_at_the_host: bool = False
    ) -> None:
        self.state = state = RoundState(message)
        self.variant, self.guest_id, self.is_at_the_host = state.variant, guest_id, is_at_the_host
        self.number = message.whole("round", 1, MOST_ROUNDS)
        self.wins_needed = message.whole("wins_needed", 1, MOST_ROUNDS)
        self.starts_at = came_at + message.whole("starts_in_ms", 0, LONGEST_WAIT_MS) / 1000
        self.entrants = tuple(map(read_entrant, message.nested_list("snakes", MOST_SNAKES)))
        self.mine = next((n for n, each in enumerate(self.entrants) if each.id == guest_id), None)
        self.game = game = Mirror(self.variant.rules, len(self.entrants))
        self.deaths: list[tuple[int, Died]] = []  # The latest, each with the steps made by then.
        self.over = False
        # For a board: the events of a step with its time and interval, and those of the end.
        self.on_step: Callable[[list[Event], float, float], None] = lambda *_: None
        self.on_end: Callable[[list[Event], float], None] = lambda *_: None
        self._points = points_of(game)
        self._events = EventReader(state, self._points)
        self._things: dict[str, tuple[frozenset[int], frozenset[Point]]] = {}
        self._prediction = (
            None if self.mine is None else Prediction(state, state.snakes[self.mine], game)
        )
        self._update_mirror()

    def steer(self, way: Direction) -> TurnRequest | None:
        """Show a turn at once, and return the request to send, or None if it does nothing."""
        if self._prediction is None or self.mine is None or self.over:
            return None
        turn = self._prediction.steer(way)
        self.game.snakes[self.mine].heading = self._prediction.facing
        return turn

    def follow(self, message: Fields, now: float, round_trip: float) -> None:
        """Apply a `step` message. It is checked whole first, so no half step is ever drawn."""
        self.state.follow(message)
        others = self._events.others(message)
        moves = list(self._events.moves())
        self._update_mirror()
        if self._prediction:
            self._prediction.set_lead(round_trip)
            moves = self._draw_ahead(self._prediction, moves)
        self.deaths += [(self.game.steps, each) for each in others if isinstance(each, Died)]
        del self.deaths[:-_DEATHS_KEPT]
        self.on_step([*moves, *others], now, self.state.interval)

    def end(self, outcome: str, now: float) -> None:
        self.over = True
        self._update_mirror()
        if outcome != "stalled":
            self.game.set_progress(self.game.steps, Outcome(outcome))
            self.on_end([Ended(Outcome(outcome))], now)

    def _draw_ahead(self, prediction: Prediction, moves: list[Moved]) -> list[Moved]:
        """Put the guest's snake at its predicted place, and return the moves to animate."""
        assert self.mine is not None
        head, tail = prediction.cells[0], prediction.cells[-1]
        prediction.guess()
        self.game.lay(self.mine, prediction.cells, prediction.facing)
        if not prediction.lead:
            return moves
        moves = [move for move in moves if move.snake != self.mine]
        if prediction.cells[0] != head and self.game.snakes[self.mine].alive:
            behind = None if prediction.cells[-1] == tail else prediction.behind
            vacated = None if behind is None else self._points[behind]
            moves.append(Moved(self.mine, self._points[prediction.cells[0]], vacated))
        return moves

    def _update_mirror(self) -> None:
        """Copy the host's latest state into the mirror."""
        state, game, things = self.state, self.game, self._points_of_kind
        game.set_progress(state.step, game.outcome)
        for snake in state.snakes:
            game.lay(snake.number, list(snake.cells), snake.heading)
            game.set_tally(snake.number, snake.tally)
        extras = Extras(
            walls=things("walls"),
            closing=things("closing"),
            poisons=tuple(things("poisons")),
            berry=next(iter(things("berries")), None),
            crates=tuple(things("crates")),
            goals=tuple(things("goals")),
            hazards=tuple(things("hazards")),
        )
        bonus = None
        if state.bonus:
            cell, until = state.bonus
            bonus = Bonus(self._points[cell], max(0, until - state.step))
        game.set_things(things("foods"), bonus, extras, things("skin"))

    def _points_of_kind(self, name: str) -> frozenset[Point]:
        """The points of one kind of thing. Painters rely on an unchanged set being one object."""
        cells = self.state.things[name]
        if name not in self._things or self._things[name][0] is not cells:
            self._things[name] = cells, frozenset(self._points[cell] for cell in cells)
        return self._things[name][1]
