"""The events of a remote step, as the rules would have reported them. Painters follow these."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal

from gridcade import snake as rules
from gridcade._core.geometry import Point
from gridcade._net.picture import Picture, read_death
from gridcade._net.wire import LARGEST, Fields, ProtocolError
from gridcade.snake import Event

_PLACED: dict[str, Literal["wall", "poison", "berry", "crate"]] = {
    "walls": "wall",
    "poisons": "poison",
    "berries": "berry",
    "crates": "crate",
}
# Of a step's events, and of an event's cells. They are only for effects, and boards keep them.
_MOST_SHOWN = 1000


class Happenings:
    def __init__(self, picture: Picture, points: Sequence[Point]) -> None:
        self._picture, self._points = picture, points
        self._skin_cells = 0

    def moves(self) -> Iterator[rules.Moved]:
        picture = self._picture
        for snake, head in zip(picture.snakes, picture.heads, strict=True):
            if head is not None:
                vacated = self._points[snake.dropped[0]] if snake.dropped else None
                yield rules.Moved(snake.number, self._points[head], vacated)

    def others(self, message: Fields) -> list[Event]:
        """Of a step that the picture has just followed."""
        picture, snakes = self._picture, len(self._picture.snakes)
        told = message.items("events", LARGEST) if message.has("events") else []
        events: list[Event] = []
        seen: set[tuple[str, int]] = set()
        for fields in map(Fields, told[:_MOST_SHOWN]):
            kind, event = fields.text("kind"), None
            if not fields.has("snake"):
                event = self._of_the_field(kind, fields)
            elif (kind, number := fields.index("snake", snakes)) not in seen:
                seen.add((kind, number))
                event = self._of_a_snake(kind, number, fields)
            events += [event] if event else []
        # A board keeps all skin, and looks through the events for each crate.
        self._skin_cells += sum(len(e.skin) for e in events if isinstance(e, rules.Molted))
        pushes = [event for event in events if isinstance(event, rules.CratePushed)]
        if self._skin_cells > picture.area or len(pushes) > snakes:
            raise ProtocolError("events")
        return [*events, *self._arrivals(events, message)]

    def _of_a_snake(self, kind: str, number: int, told: Fields) -> Event | None:
        snake = self._picture.snakes[number]
        match kind:
            case "ate":
                cell = self._point(told, "cell")
                return rules.Ate(number, cell, told.whole("points"), told.flag("bonus"))
            case "hit":
                return rules.Hit(number, self._points[snake.cells[0]].step(snake.heading))
            case "died":
                return read_death(told, number, len(self._picture.snakes))
            case "vanished":
                return rules.Vanished(number, self._shown(snake.replaced or snake.cells))
            case "restarted":
                return rules.Restarted(number, ())
            case "molted" if snake.dropped:
                return rules.Molted(number, tuple(self._points[cell] for cell in snake.dropped))
            case "shrank":
                return rules.Shrank(
                    number, self._point(told, "cell"), self._shown(snake.dropped[1:])
                )
            case "swapped":
                return rules.Swapped(number)
        return None

    def _of_the_field(self, kind: str, told: Fields) -> Event | None:
        if kind == "slid":
            is_food = told.choice("what", ("foods", "crates")) == "foods"
            ends = self._point(told, "start"), self._point(told, "end")
            return rules.FoodMoved(*ends) if is_food else rules.CratePushed(*ends)
        return rules.FoodVanished(self._point(told, "cell")) if kind == "faded" else None

    def _arrivals(self, events: Iterable[Event], message: Fields) -> Iterator[Event]:
        """Whatever is new on the field, and did not slide there."""
        picture, slid = self._picture, set()
        for event in events:
            if isinstance(event, rules.FoodMoved | rules.CratePushed):
                slid.add(("foods" if isinstance(event, rules.FoodMoved) else "crates", event.end))
        for name, cells in picture.added.items():
            new = tuple(point for point in self._shown(cells) if (name, point) not in slid)
            if name == "foods":
                yield from map(rules.FoodAppeared, new)
            elif name in _PLACED and new:
                yield rules.Placed(_PLACED[name], new)
        if picture.bonus and message.has("bonus"):
            yield rules.BonusAppeared(self._points[picture.bonus[0]])

    def _point(self, told: Fields, key: str) -> Point:
        return self._points[told.index(key, self._picture.area)]

    def _shown(self, cells: Iterable[int]) -> tuple[Point, ...]:
        return tuple(self._points[cell] for cell in islice(cells, _MOST_SHOWN))
