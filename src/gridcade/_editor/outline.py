"""A collection's outline (the order of its drawings, and its details), and merging outlines."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, NewType

# A drawing's id, which stays the same when it is moved. A file's drawings are numbered from 0.
Sheet = NewType("Sheet", int)


class Details(NamedTuple):
    """A collection's title, author and notes."""

    title: str = ""
    author: str = ""
    notes: str = ""


class Outline(NamedTuple):
    """A collection without its drawings: their order, and its details."""

    order: tuple[Sheet, ...] = ()
    details: Details = Details()

    def without(self, sheet: Sheet) -> "Outline":
        return self._replace(order=tuple(each for each in self.order if each != sheet))

    def with_at(self, sheet: Sheet, place: int) -> "Outline":
        """Return a copy with `sheet` inserted at, or moved to, index `place`."""
        others = self.without(sheet).order
        return self._replace(order=(*others[:place], sheet, *others[place:]))

    def renumbered(self, numbers: Mapping[Sheet, Sheet]) -> "Outline":
        """Return a copy with its sheets mapped through `numbers`, dropping any that are missing."""
        order = (numbers[sheet] for sheet in self.order if sheet in numbers)
        return self._replace(order=tuple(dict.fromkeys(order)))


def merged(base: Outline, mine: Outline, theirs: Outline) -> Outline:
    """A three-way merge of the editor's and another program's changes. The editor's win."""
    in_base, in_both = set(base.order), set(mine.order) & set(theirs.order)
    my_order = [sheet for sheet in mine.order if sheet in in_both or sheet not in in_base]
    their_order = [sheet for sheet in theirs.order if sheet in in_both or sheet not in in_base]
    shared = in_base & in_both
    if [each for each in mine.order if each in shared] == [e for e in base.order if e in shared]:
        order = _merged_order(their_order, my_order)
    else:
        order = _merged_order(my_order, their_order)
    return Outline(order, _merged_details(base.details, mine.details, theirs.details))


def matches(old: Mapping[Sheet, str], new: Sequence[str]) -> dict[int, Sheet]:
    """Map the index of each `new` fingerprint to the `old` sheet with the same one, in order."""
    waiting: dict[str, list[Sheet]] = {}
    for sheet, fingerprint in reversed(list(old.items())):
        waiting.setdefault(fingerprint, []).append(sheet)
    return {place: waiting[each].pop() for place, each in enumerate(new) if waiting.get(each)}


def _merged_order(first: list[Sheet], second: list[Sheet]) -> tuple[Sheet, ...]:
    """Merge two orders: keep `first`, and insert each extra of `second` after its predecessor."""
    in_first, last = set(first), None
    followers: dict[Sheet | None, list[Sheet]] = {}
    for sheet in second:
        if sheet in in_first:
            last = sheet
        else:
            followers.setdefault(last, []).append(sheet)
    order = followers.get(None, [])
    for sheet in first:
        order += [sheet, *followers.get(sheet, [])]
    return tuple(order)


def _merged_details(base: Details, mine: Details, theirs: Details) -> Details:
    title = theirs.title if mine.title == base.title else mine.title
    author = theirs.author if mine.author == base.author else mine.author
    if mine.notes == base.notes:
        return Details(title, author, theirs.notes)
    known = {*base.notes.split("\n"), *mine.notes.split("\n")}
    added = [line for line in theirs.notes.split("\n") if line not in known]
    return Details(title, author, "\n".join([mine.notes, *added]).strip())
