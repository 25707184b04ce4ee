"""The options that make one variant of Snake differ from another."""

import dataclasses
from dataclasses import dataclass
from typing import Any, Literal

from gridcade._core.errors import quote
from gridcade._core.geometry import MAX_SIDE, Direction, Point
from gridcade._core.language import tr
from gridcade._core.options import OptionError, check_choice, check_keys, check_number, check_whole
from gridcade._core.speeds import MAX_SPEED, MIN_SPEED
from gridcade.snake._map import MIN_SIDE, Map, recut

_MOST = MAX_SIDE * MAX_SIDE


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A variant's rules, checked when made. docs/snake.md describes each option."""

    width: int = 20
    height: int = 20
    edge: Literal["wall", "wrap"] = "wall"
    map: Map | None = None

    start_length: int = 3
    start: tuple[int, int] | Literal["centre", "random"] = "centre"
    heading: Literal["up", "right", "down", "left", "any"] = "right"

    reverse_key: Literal["fatal", "ignored"] = "ignored"
    turn_into_body: Literal["allowed", "ignored"] = "allowed"
    tail: Literal["solid", "safe"] = "solid"
    health: int = 1

    food_points: int = 1
    food_to_win: int = 0
    molt_length: int = 0
    molt_keep: int = 3
    bonus_every: int = 0
    bonus_moves: int = 40
    bonus_points: int = 5

    speed: float = 8
    speed_up: float = 0
    top_speed: float = 20

    def __post_init__(self) -> None:
        for key in ("width", "height"):
            check_whole(key, getattr(self, key), MIN_SIDE, MAX_SIDE)
        for key in ("start_length", "molt_keep", "bonus_moves"):
            check_whole(key, getattr(self, key), 1, _MOST)
        for key in ("food_points", "food_to_win", "molt_length", "bonus_every", "bonus_points"):
            check_whole(key, getattr(self, key), 0, _MOST)
        for key in ("speed", "top_speed"):
            check_number(key, getattr(self, key), MIN_SPEED, MAX_SPEED)
        check_number("speed_up", self.speed_up, 0, MAX_SPEED)
        check_whole("health", self.health, 1, 99)
        check_choice("edge", self.edge, ["wall", "wrap"])
        check_choice("heading", self.heading, ["up", "right", "down", "left", "any"])
        check_choice("reverse_key", self.reverse_key, ["fatal", "ignored"])
        check_choice("turn_into_body", self.turn_into_body, ["allowed", "ignored"])
        check_choice("tail", self.tail, ["solid", "safe"])
        if 0 < self.molt_length <= self.molt_keep:
            cause = tr(
                "molt_length must be more than molt_keep ({molt_keep}), or 0 for never",
                molt_keep=self.molt_keep,
            )
            raise OptionError(cause, "molt_length", "molt_keep")
        self._check_map()
        self._check_start()

    def replace(self, **changes: Any) -> "Rules":
        """A copy with some options changed, and those that depend on them kept in step.

        A new map brings its own size. A new size recuts the old map about its centre. Either
        moves a fixed start to the centre, unless a new start is given too.
        """
        check_keys(changes, OPTIONS)
        if isinstance(new_map := changes.get("map"), Map):
            changes = {"width": new_map.width, "height": new_map.height, **changes}
        width, height = changes.get("width", self.width), changes.get("height", self.height)
        if (width, height) != (self.width, self.height):
            check_whole("width", width, MIN_SIDE, MAX_SIDE)
            check_whole("height", height, MIN_SIDE, MAX_SIDE)
            changes.setdefault("map", self.map and recut(self.map, width, height))
            if not isinstance(self.start, str):
                changes.setdefault("start", "centre")
        return dataclasses.replace(self, **changes)

    def _check_map(self) -> None:
        if self.map is None:
            return
        if not isinstance(self.map, Map):
            raise OptionError(f"map must be a Map from load_map, not {quote(self.map)}", "map")
        if (self.map.width, self.map.height) != (self.width, self.height):
            raise OptionError(
                tr(
                    "the map is {width}x{height} but the size given is {width2}x{height2}; "
                    "a map brings its own size, so leave the size out",
                    width=self.map.width,
                    height=self.map.height,
                    width2=self.width,
                    height2=self.height,
                ),
                "map",
            )

    def _check_start(self) -> None:
        heading = start_heading(self)
        size, length, way = f"{self.width}x{self.height}", self.start_length, heading.value
        if self.start_length > (self.width if heading.dx else self.height):
            side = "width" if heading.dx else "height"
            raise OptionError(
                tr(
                    "a snake of length {length} heading {way} does not fit the {size} field",
                    length=length,
                    way=way,
                    size=size,
                ),
                "start_length",
                side,
                "heading",
                "map",
            )
        if isinstance(self.start, str):
            check_choice("start", self.start, ["centre", "random"])
            return
        if not isinstance(self.start, tuple | list) or list(map(type, self.start)) != [int, int]:
            cause = tr(
                'start must be [x, y], "centre" or "random", not {start}', start=quote(self.start)
            )
            raise OptionError(cause, "start")
        head = Point(*self.start)
        object.__setattr__(self, "start", head)
        ends = [head] if self.edge == "wrap" else [head, head.step(heading, 1 - self.start_length)]
        if not all(0 <= x < self.width and 0 <= y < self.height for x, y in ends):
            cause = tr(
                "a snake of length {length} heading {way} from "
                "{head} does not fit the {size} field",
                length=length,
                way=way,
                head=tuple(head),
                size=size,
            )
            raise OptionError(cause, "start", "start_length", "heading", "edge")


OPTIONS = tuple(field.name for field in dataclasses.fields(Rules))


def start_heading(rules: Rules) -> Direction:
    """The way that the snake is laid out at the start."""
    return Direction.RIGHT if rules.heading == "any" else Direction(rules.heading)
