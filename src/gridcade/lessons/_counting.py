"""Counts the writes, shifts and allocations that a move costs a snake's data structure."""

from collections.abc import Iterable
from operator import add
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Cost(NamedTuple):
    """What one move cost a body."""

    writes: int = 0  # Stores into a slot or a field.
    shifts: int = 0  # Those writes that only copy a value to the slot beside it.
    allocations: int = 0  # New objects.

    def plus(self, other: "Cost") -> "Cost":
        return Cost(*map(add, self, other))


class MoveCounter:
    """Counts the work of the move under way."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.writes: list[tuple[object, int | str]] = []  # A list and index, or object and field.
        self.shifts = 0
        self.allocations = 0

    def cost(self) -> Cost:
        return Cost(len(self.writes), self.shifts, self.allocations)

    def written_in(self, owner: object) -> set[int | str]:
        return {place for each, place in self.writes if each is owner}


class CountedObject:
    """An object that counts its own allocation, and each write to one of its fields."""

    tally: MoveCounter

    def __init__(self, tally: MoveCounter) -> None:
        object.__setattr__(self, "tally", tally)
        tally.allocations += 1

    def __setattr__(self, name: str, value: object) -> None:
        self.tally.writes.append((self, name))
        object.__setattr__(self, name, value)


class CountedList(list[T]):
    """A list of fixed size that counts each store into one of its slots."""

    def __init__(self, values: Iterable[T], tally: MoveCounter) -> None:
        super().__init__(values)
        self._tally = tally

    def __setitem__(self, index: Any, value: Any) -> None:
        self._tally.writes.append((self, index))
        super().__setitem__(index, value)

    def shift(self, index: int) -> None:
        """Copy the value at `index - 1` to `index`."""
        self._tally.shifts += 1
        self[index] = self[index - 1]
