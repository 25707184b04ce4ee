"""The events that a step of Snake reports. `snake` is always an index into `Game.snakes`."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from gridcade._core.geometry import Point


class Outcome(StrEnum):
    """How a game ended. Every outcome but CRASHED is a win."""

    CRASHED = "crashed"
    FILLED = "filled"
    ATE_ALL = "ate-all"
    OUTLIVED = "outlived"
    TIME_UP = "time-up"
    ESCAPED = "escaped"


class Cause(StrEnum):
    """Why a snake died."""

    WALL = "wall"
    OBSTACLE = "obstacle"
    ITSELF = "itself"
    SNAKE = "snake"
    HEAD_ON = "head-on"
    POISON = "poison"
    CRATE = "crate"
    HUNGER = "hunger"
    HAZARD = "hazard"
    TRAPPED = "trapped"
    FORFEIT = "forfeit"


class Event:
    """The base of all events. Later releases may add kinds, so skip those you do not know."""

    __slots__ = ()


@dataclass(slots=True)
class Moved(Event):
    """The head entered `head`. The tail left `vacated`, which is None if the tail stayed.

    A tail stays when its snake grows. In Battlesnake that is in the step after the meal, and
    another snake's head may enter `vacated` in the same step.
    """

    snake: int
    head: Point
    vacated: Point | None


@dataclass(slots=True)
class Ate(Event):
    snake: int
    cell: Point
    points: int
    bonus: bool


@dataclass(slots=True)
class Hit(Event):
    """The snake ran into `cell`, which is outside the field for a wall, and lost one health."""

    snake: int
    cell: Point


@dataclass(slots=True)
class Died(Event):
    """A snake died. `by` is the other snake, if any. Events are compared by `snake` alone."""

    snake: int
    cause: Cause = field(default=Cause.WALL, compare=False)
    by: int | None = field(default=None, compare=False)


@dataclass(slots=True)
class Vanished(Event):
    """A dead snake has left the field."""

    snake: int
    vacated: tuple[Point, ...]


@dataclass(slots=True)
class Molted(Event):
    """The snake shed `skin`, listed from the old tail forwards. Those cells are obstacles now."""

    snake: int
    skin: tuple[Point, ...]


@dataclass(slots=True)
class Restarted(Event):
    """A snake waits on free ground. It had no safe turn at `vacated`, or is back from the dead."""

    snake: int
    vacated: tuple[Point, ...]


@dataclass(slots=True)
class FoodAppeared(Event):
    cell: Point


@dataclass(slots=True)
class BonusAppeared(Event):
    cell: Point


@dataclass(slots=True)
class FoodVanished(Event):
    """A bonus ran out of time, or food or a crate was cut off from every snake."""

    cell: Point


@dataclass(slots=True)
class FoodMoved(Event):
    start: Point
    end: Point


@dataclass(slots=True)
class Placed(Event):
    """A wall, poison, a berry, a crate, a hazard or the open exit is now on each of `cells`."""

    what: Literal["wall", "poison", "berry", "crate", "exit", "hazard"]
    cells: tuple[Point, ...]


@dataclass(slots=True)
class CratePushed(Event):
    start: Point
    end: Point


@dataclass(slots=True)
class Swapped(Event):
    """The snake's tail is now its head."""

    snake: int


@dataclass(slots=True)
class Shrank(Event):
    """The snake ate the berry on `cell`, and its tail left `vacated`."""

    snake: int
    cell: Point
    vacated: tuple[Point, ...]


@dataclass(slots=True)
class Ended(Event):
    outcome: Outcome
