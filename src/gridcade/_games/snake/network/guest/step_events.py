"""Turns a `step` message back into the rules' events, which drive sounds and animation."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal

from gridcade import snake as rules
from gridcade._core.geometry import Point
from gridcade._games.snake.network.guest.round_state import RoundState, read_death
from gridcade._games.snake.network.protocol.wire import LARGEST, Fields, ProtocolError
from gridcade.snake import Event

_PLACED: dict[str, Literal["wall", "poison", "berry", "crate"]] = {
    "walls": "wall",
    "poisons": "poison",
    "berries": "berry",
    "crates": "crate",
}
# The limit on a step's events and on an event's cells. They only drive effects, and cost memory.
_MOST_SHOWN = 1000


class EventReader:
    """Reads and checks the events of each step of one round."""

    def __init__(self, state: RoundState, points: Sequence[Point]) -> None:
        self._state, self._points = state, points
        self._skin_cells = 0

    def moves(self) -> Iterator[rules.Moved]:
        state = self._state
        for snake, head in zip(state.snakes, state.heads, strict=True):
            if head is not None:
                vacated = self._points[snake.dropped[0]] if snake.dropped else None
                yield rules.Moved(snake.number, self._points[head], vacated)

    def others(self, message: Fields) -> list[Event]:
        """The events other than moves, in the step that the state has just followed."""
        state, snakes = self._state, len(self._state.snakes)
        entries = message.items("events", LARGEST) if message.has("events") else []
        events: list[Event] = []
        seen: set[tuple[str, int]] = set()
        for fields in map(Fields, entries[:_MOST_SHOWN]):
            kind, event = fields.text("kind"), None
            if not fields.has("snake"):
                event = self._field_event(kind, fields)
            elif (kind, number := fields.index("snake", snakes)) not in seen:
                seen.add((kind, number))
                event = self._snake_event(kind, number, fields)
            events += [event] if event else []
        # A board keeps all skin, and looks through the events for each crate.
        self._skin_cells += sum(len(e.skin) for e in events if isinstance(e, rules.Molted))
        pushes = [event for event in events if isinstance(event, rules.CratePushed)]
        if self._skin_cells > state.area or len(pushes) > snakes:
            raise ProtocolError("events")
        return [*events, *self._appearances(events, message)]

    def _snake_event(self, kind: str, number: int, fields: Fields) -> Event | None:
        snake = self._state.snakes[number]
        match kind:
            case "ate":
                cell = self._point(fields, "cell")
                return rules.Ate(number, cell, fields.whole("points"), fields.flag("bonus"))
            case "hit":
                return rules.Hit(number, self._points[snake.cells[0]].step(snake.heading))
            case "died":
                return read_death(fields, number, len(self._state.snakes))
            case "vanished":
                return rules.Vanished(number, self._shown(snake.replaced or snake.cells))
            case "restarted":
                return rules.Restarted(number, ())
            case "molted" if snake.dropped:
                return rules.Molted(number, tuple(self._points[cell] for cell in snake.dropped))
            case "shrank":
                return rules.Shrank(
                    number, self._point(fields, "cell"), self._shown(snake.dropped[1:])
                )
            case "swapped":
                return rules.Swapped(number)
        return None

    def _field_event(self, kind: str, fields: Fields) -> Event | None:
        if kind == "slid":
            is_food = fields.choice("what", ("foods", "crates")) == "foods"
            ends = self._point(fields, "start"), self._point(fields, "end")
            return rules.FoodMoved(*ends) if is_food else rules.CratePushed(*ends)
        return rules.FoodVanished(self._point(fields, "cell")) if kind == "faded" else None

    def _appearances(self, events: Iterable[Event], message: Fields) -> Iterator[Event]:
        """An event for each thing that is new on the field, and did not slide there."""
        state, slid = self._state, set()
        for event in events:
            if isinstance(event, rules.FoodMoved | rules.CratePushed):
                slid.add(("foods" if isinstance(event, rules.FoodMoved) else "crates", event.end))
        for name, cells in state.added.items():
            new = tuple(point for point in self._shown(cells) if (name, point) not in slid)
            if name == "foods":
                yield from map(rules.FoodAppeared, new)
            elif name in _PLACED and new:
                yield rules.Placed(_PLACED[name], new)
        if state.bonus and message.has("bonus"):
            yield rules.BonusAppeared(self._points[state.bonus[0]])

    def _point(self, fields: Fields, key: str) -> Point:
        return self._points[fields.index(key, self._state.area)]

    def _shown(self, cells: Iterable[int]) -> tuple[Point, ...]:
        return tuple(self._points[cell] for cell in islice(cells, _MOST_SHOWN))
