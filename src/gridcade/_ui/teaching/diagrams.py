"""What the lessons and the "how it works" panel show of data structures, as plain data."""

from typing import NamedTuple

from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._ui.words import Text


class Box(NamedTuple):
    """A slot or a node. One that is not in use may still hold what it last held."""

    text: str
    is_used: bool
    is_written: bool = False  # By the last step.


class Pointer(NamedTuple):
    """A named arrow to one of the boxes. One that points at no box is shown as a number."""

    name: str
    place: int


class Arrays(NamedTuple):
    """Arrays side by side, each with its name."""

    rows: tuple[tuple[str, tuple[Box, ...]], ...]


class Chain(NamedTuple):
    """A linked list. Unless its links are given, the nodes in use are linked both ways, in order.

    `nexts` and `previous` have, for each box, the place of the box that it links to, or None.
    A singly linked list gives only `nexts`. Any other number is a link to something unknown.
    """

    boxes: tuple[Box, ...]
    pointers: tuple[Pointer, ...]
    nexts: tuple[int | None, ...] = ()
    previous: tuple[int | None, ...] = ()


class Circle(NamedTuple):
    """A circular queue: an array whose first slot follows its last."""

    boxes: tuple[Box, ...]
    pointers: tuple[Pointer, ...]


class Grid(NamedTuple):
    """An array of rows, such as a map."""

    rows: tuple[tuple[Box, ...], ...]


Holdings = Arrays | Chain | Circle | Grid


class Count(NamedTuple):
    """How often a structure has done one kind of work."""

    label: str
    last: int  # In the last step.
    total: int


class Diagram(NamedTuple):
    """One data structure, with what the last step did to it and what that cost."""

    title: str
    note: str  # What the last step did to it.
    holds: Holdings
    counts: tuple[Count, ...]


class Heading(NamedTuple):
    text: str


class Ring(NamedTuple):
    """A circular queue's pointers, drawn round a ring."""

    capacity: int
    front: int
    rear: int
    length: int

    @property
    def caption(self) -> str:
        return tr("Front {front}  Rear {rear}  Length {length}", **self._asdict())


class QueueSlot(NamedTuple):
    number: int
    cell: str
    pointers: str  # F for the front and R for the rear.
    is_used: bool


class Slots(NamedTuple):
    """A queue's two ends. The `skipped` slots between them, which are not shown, are in use."""

    at_front: tuple[QueueSlot, ...]
    skipped: int
    at_rear: tuple[QueueSlot, ...]


class Events(NamedTuple):
    """A step's events. They take the same room however many there are, so that nothing jumps."""

    texts: tuple[str, ...]


class Occupancy(NamedTuple):
    """The engine's occupancy grid: a value for each cell, in reading order."""

    values: bytearray
    size: tuple[int, int]
    focus: Point
    changed: frozenset[Point]


class Redrawn(NamedTuple):
    """Where a front end shows which cells it drew again. `changed` are those the step changed."""

    changed: frozenset[Point]


# What the "how it works" panel shows.
Exhibit = Heading | Text | Ring | Slots | Events | Occupancy | Redrawn | Holdings
