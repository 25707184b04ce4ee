"""What a step reports. `snake` is always an index into `Game.snakes`."""

from dataclasses import dataclass
from enum import Enum

from gridcade._core.geometry import Point


class Outcome(Enum):
    """How a game ended. Every outcome but CRASHED is a win."""

    CRASHED = "crashed"
    FILLED = "filled"
    ATE_ALL = "ate-all"
    OUTLIVED = "outlived"


class Event:
    """The base of all events. Later releases may add kinds, so skip those you do not know."""

    __slots__ = ()


@dataclass(slots=True)
class Moved(Event):
    """The head entered `head`. The tail left `vacated`, which is None if the snake grew."""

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
    snake: int


@dataclass(slots=True)
class Molted(Event):
    """The cells of `skin`, from the old tail forwards, are obstacles now."""

    snake: int
    skin: tuple[Point, ...]


@dataclass(slots=True)
class Restarted(Event):
    """A snake with no safe turn left `vacated` and waits on free ground."""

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
    """A bonus ran out of time, or food was cut off from every snake."""

    cell: Point


@dataclass(slots=True)
class Ended(Event):
    outcome: Outcome
