"""The events that a Sokoban move, undo or restart reports."""

from dataclasses import dataclass

from gridcade._core.geometry import Point


class Event:
    """The base of all events. Later releases may add kinds, so skip those you do not know."""

    __slots__ = ()


@dataclass(slots=True)
class Walked(Event):
    """The player moved one square."""

    start: Point
    end: Point


@dataclass(slots=True)
class BoxMoved(Event):
    """A box moved one square."""

    start: Point
    end: Point


@dataclass(slots=True)
class Rearranged(Event):
    """The whole position changed: a restart, or the undoing of one."""


@dataclass(slots=True)
class Won(Event):
    """Every box is on a goal."""
