"""Counts the writes, shifts and allocations that a move costs a snake's data structure."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import add
from typing import Any, NamedTuple, TypeVar

from gridcade._core.language import later

T = TypeVar("T")

# In the order of the fields of `Cost`.
COST_NAMES = (later("Writes"), later("Shifts"), later("Allocations"))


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

    def store(self, owner: object, place: int | str, is_shift: bool = False) -> None:
        self.writes.append((owner, place))
        self.shifts += is_shift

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
        self.tally.store(self, name)
        object.__setattr__(self, name, value)


class CountedList(list[T]):
    """A list of fixed size that counts each store into one of its slots."""

    def __init__(self, values: Iterable[T], tally: MoveCounter) -> None:
        super().__init__(values)
        self._tally = tally

    def __setitem__(self, index: Any, value: Any) -> None:
        self._tally.store(self, index)
        super().__setitem__(index, value)

    def shift(self, index: int) -> None:
        """Copy the value at `index - 1` to `index`."""
        self._tally.store(self, index, is_shift=True)
        super().__setitem__(index, self[index - 1])


class Watched:
    """Stands in for a student's list or object during one store or one call, and counts its cost.

    With `is_copy`, the value that is stored comes from another slot, or from another node's field.
    """

    METHODS = ("append", "extend", "insert", "pop", "remove", "reverse")
    _held: tuple[Any, MoveCounter, bool]

    def __init__(self, target: object, tally: MoveCounter, is_copy: bool) -> None:
        object.__setattr__(self, "_held", (target, tally, is_copy))

    def __getattr__(self, name: str) -> Any:
        target, tally, _ = self._held
        found = getattr(target, name)
        is_counted = isinstance(target, list) and name in Watched.METHODS
        return partial(_call_counted, target, tally, found) if is_counted else found

    def __setattr__(self, name: str, value: object) -> None:
        target, tally, is_copy = self._held
        setattr(target, name, value)
        # Copying a link joins two nodes, and shifts nothing.
        tally.store(target, name, is_copy and isinstance(value, int | tuple | list))

    def __delattr__(self, name: str) -> None:
        delattr(self._held[0], name)

    def __getitem__(self, index: Any) -> Any:
        return self._held[0][index]

    def __setitem__(self, index: Any, value: Any) -> None:
        target, tally, is_copy = self._held
        if not (isinstance(target, list) and isinstance(index, slice)):
            target[index] = value
            tally.store(target, index, is_copy)
            return
        length, replaced = len(target), range(len(target))[index]
        target[index] = value
        end = replaced.start + len(replaced) + len(target) - length
        for slot in range(replaced.start, end):
            tally.store(target, slot, is_copy)
        if len(target) != length:
            _count_shifts(target, tally, end)

    def __delitem__(self, index: Any) -> None:
        target, tally, _ = self._held
        length = len(target) if isinstance(target, list) else 0
        del target[index]
        if length:
            gone = range(length)[index]
            _count_shifts(
                target, tally, gone if isinstance(gone, int) else min(gone, default=length)
            )


def _call_counted(
    values: list[Any], tally: MoveCounter, method: Callable[..., Any], /, *given: Any, **named: Any
) -> Any:
    """Call a list's method, and count the slots that Python writes for it."""
    name, length = method.__name__, len(values)
    was = values.copy() if name == "remove" else values
    result = method(*given, **named)
    if name == "insert":
        slot = len(range(length)[: given[0]])
        tally.store(values, slot)
        _count_shifts(values, tally, slot + 1)
    elif name == "remove":
        _count_shifts(values, tally, was.index(given[0]))
    elif name == "pop":
        _count_shifts(values, tally, range(length)[given[0] if given else -1])
    else:
        for slot in range(0 if name == "reverse" else length, len(values)):
            tally.store(values, slot)
    return result


def _count_shifts(values: list[Any], tally: MoveCounter, first: int) -> None:
    for slot in range(first, len(values)):
        tally.store(values, slot, is_shift=True)
