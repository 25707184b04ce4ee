"""Data structures as a lesson shows them. Each front end has its own way to draw them."""

from typing import NamedTuple


class Box(NamedTuple):
    """A slot or a node. One that is not in use may still hold what it last held."""

    text: str
    is_used: bool
    is_written: bool = False  # By the last step.


class Pointer(NamedTuple):
    """A named arrow to one of the boxes."""

    name: str
    place: int


class Arrays(NamedTuple):
    """Arrays of one size, each with its name."""

    rows: tuple[tuple[str, tuple[Box, ...]], ...]


class Chain(NamedTuple):
    """A doubly linked list. Only the nodes that are in use are linked."""

    boxes: tuple[Box, ...]
    pointers: tuple[Pointer, ...]


class Circle(NamedTuple):
    """A circular queue: an array whose first slot follows its last."""

    boxes: tuple[Box, ...]
    pointers: tuple[Pointer, ...]


class Count(NamedTuple):
    """How often a structure has done one kind of work."""

    label: str
    last: int  # In the last step.
    total: int


class Diagram(NamedTuple):
    """One data structure, with what the last step did to it and what that cost."""

    title: str
    note: str  # What the last step did to it.
    holds: Arrays | Chain | Circle
    counts: tuple[Count, ...]
