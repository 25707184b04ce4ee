"""The events of a remote step, as the rules would have reported them. Painters follow these."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from gridcade import snake as rules
from gridcade._core.geometry import Point
from gridcade._net.picture import Picture, read_death
from gridcade._net.wire import Fields
from gridcade.snake import Event

_PLACED: dict[str, Literal["wall", "poison", "berry", "crate"]] = {
    "walls": "wall",
    "poisons": "poison",
    "berries": "berry",
    "crates": "crate",
}
_MOST_EVENTS_A_SNAKE = 8


class Happenings:
    def __init__(self, picture: Picture, points: Sequence[Point]) -> None:
        self._picture, self._points = picture, points

    def moves(self) -> Iterator[rules.Moved]:
        picture = self._picture
        for snake, head in zip(picture.snakes, picture.heads, strict=True):
            if head is not None:
                vacated = self._points[snake.dropped[0]] if snake.dropped else None
                yield rules.Moved(snake.number, self._points[head], vacated)

    def others(self, message: Fields) -> list[Event]:
        """Of a step that the picture has just followed."""
        picture = self._picture
        most = 2 * picture.area + _MOST_EVENTS_A_SNAKE * len(picture.snakes)
        events: dict[tuple[str, int], Event] = {}
        for index, told in enumerate(
            message.tables("events", most) if message.has("events") else ()
        ):
            kind = told.text("kind")
            if told.has("snake"):
                # Each may stand for a whole snake's cells, so a host must not be able to repeat it.
                number = told.index("snake", len(picture.snakes))
                if (kind, number) not in events and (event := self._of_a_snake(kind, number, told)):
                    events[kind, number] = event
            elif event := self._of_the_field(kind, told):
                events[kind, -1 - index] = event
        return [*events.values(), *self._arrivals(events.values(), message)]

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
                return rules.Vanished(number, self._all(snake.replaced or snake.cells))
            case "restarted":
                return rules.Restarted(number, ())
            case "molted" if snake.dropped:
                return rules.Molted(number, self._all(snake.dropped))
            case "shrank":
                return rules.Shrank(number, self._point(told, "cell"), self._all(snake.dropped[1:]))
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
            new = tuple(point for point in self._all(cells) if (name, point) not in slid)
            if name == "foods":
                yield from map(rules.FoodAppeared, new)
            elif name in _PLACED and new:
                yield rules.Placed(_PLACED[name], new)
        if picture.bonus and message.has("bonus"):
            yield rules.BonusAppeared(self._points[picture.bonus[0]])

    def _point(self, told: Fields, key: str) -> Point:
        return self._points[told.index(key, self._picture.area)]

    def _all(self, cells: Iterable[int]) -> tuple[Point, ...]:
        return tuple(self._points[cell] for cell in cells)
