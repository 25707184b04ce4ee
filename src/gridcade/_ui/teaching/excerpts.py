"""Decides what both front ends show of a data structure that is faulty or too big for its room."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from gridcade._ui.teaching.diagrams import Arrays, Box, Chain, Circle, Grid

# The places of the boxes to show, in order. None stands for some that are left out.
Excerpt = list[int | None]
Line = Arrays | Chain | Circle


def rows_of(line: Line) -> tuple[tuple[str, tuple[Box, ...]], ...]:
    """The rows of boxes, each with its name."""
    return line.rows if isinstance(line, Arrays) else (("", line.boxes),)


def length_of(line: Line) -> int:
    return max((len(boxes) for _, boxes in rows_of(line)), default=0)


def longest_text(rows: Iterable[Sequence[Box]]) -> str:
    return max((box.text for row in rows for box in row), key=len, default="")


def pointer_names(line: Line) -> dict[int, str]:
    """For each box that is pointed at, the names of all its pointers."""
    names: dict[int, str] = {}
    for name, place in () if isinstance(line, Arrays) else line.pointers:
        if place in range(len(rows_of(line)[0][1])):
            names[place] = f"{names[place]}, {name}" if place in names else name
    return names


class Links(NamedTuple):
    """How a node of a chain is joined to the one that is drawn after it."""

    forwards: bool
    backwards: bool


def links_after(linked: Chain, place: int) -> Links:
    if place + 1 >= len(linked.boxes):
        return Links(False, False)
    if not (linked.nexts or linked.previous):
        is_linked = linked.boxes[place].is_used and linked.boxes[place + 1].is_used
        return Links(is_linked, is_linked)
    return Links(
        linked.nexts[place : place + 1] == (place + 1,),
        linked.previous[place + 1 : place + 2] == (place,),
    )


def strays(line: Line) -> list[str]:
    """The pointers and links that no arrow shows, as short notes such as `rear = 17`."""
    if isinstance(line, Arrays):
        return []
    places = range(len(line.boxes))
    notes = [f"{name} = {place}" for name, place in line.pointers if place not in places]
    if isinstance(line, Chain):
        for links, step, arrow in (
            (line.nexts, 1, "{0} -> {1}"),
            (line.previous, -1, "{1} <- {0}"),
        ):
            for place, box, target in zip(places, line.boxes, links, strict=False):
                if target is not None and (target != place + step or target not in places):
                    other = f"[{line.boxes[target].text}]" if target in places else "?"
                    notes.append(arrow.format(f"[{box.text}]", other))
    return notes


def line_excerpt(line: Line, room: int) -> Excerpt:
    """Choose at most `room` places: the pointers, any broken link, what was written, the ends."""
    count, rows = length_of(line), [boxes for _, boxes in rows_of(line)]
    wanted = [*pointer_names(line)]
    if isinstance(line, Chain):
        usual = Links(True, bool(line.previous) or not line.nexts)
        wanted += [n for n in range(count - 1) if links_after(line, n) != usual][:2]
    written = [place for row in rows for place, box in enumerate(row) if box.is_written]
    used = [place for row in rows for place, box in enumerate(row) if box.is_used]
    ends = (end(places) for places in (written, used) if places for end in (min, max))
    return _excerpt(
        count, room, [*wanted, *ends], [0, count - 1, *(used if len(used) < room else ())]
    )


def grid_excerpt(grid: Grid, columns: int, rows: int) -> tuple[Excerpt, Excerpt]:
    """Choose the columns and the rows to show, round the boxes that were written."""
    written = [
        (x, y) for y, row in enumerate(grid.rows) for x, box in enumerate(row) if box.is_written
    ]
    width = max(map(len, grid.rows), default=0)
    xs, ys = [x for x, _ in written[:4]], [y for _, y in written[:4]]
    return _excerpt(width, columns, xs), _excerpt(len(grid.rows), rows, ys)


def _excerpt(count: int, room: int, wanted: list[int], more: Iterable[int] = ()) -> Excerpt:
    """Fill the room with the `wanted` places, then `more`, and then the wanted's neighbours."""
    if count <= room:
        return list(range(count))
    wanted = wanted or [0]
    near = (place + way * by for by in range(1, room) for place in wanted for way in (1, -1))
    chosen: set[int] = set()
    size = 1  # Of the excerpt so far, which starts as one gap.
    for place in chain(wanted, more, near):
        if 0 <= place < count and place not in chosen:
            gaps = sum(0 <= n < count and n not in chosen for n in (place - 1, place + 1))
            if size + gaps <= room:
                chosen.add(place)
                size += gaps
    excerpt: Excerpt = []
    for place in sorted(chosen):
        excerpt += [place] if place == 0 or place - 1 in chosen else [None, place]
    return excerpt if count - 1 in chosen else [*excerpt, None]
