"""Draws one data structure in characters: arrays, a linked list, a circular queue or a grid."""

from gridcade._core.language import tr
from gridcade._terminal.canvas import Char, Rows, Style, chars, columns, ljust
from gridcade._terminal.theme import Theme
from gridcade._ui.teaching import excerpts
from gridcade._ui.teaching.diagrams import Arrays, Box, Chain, Circle, Grid, Holdings
from gridcade._ui.teaching.excerpts import Excerpt, Line

_INDENT = 3
_LEAST_TEXT, _MOST_TEXT = 3, 10  # The columns inside a box.
_WRITTEN = Style("accent", "ground", bold=True, reverse=True)
# By whether a link goes forwards and backwards: its wide and its narrow form.
_LINKS = {
    (True, True): ("<>", "="),
    (True, False): ("->", ">"),
    (False, True): ("<-", "<"),
    (False, False): ("  ", " "),
}


def diagram_rows(holds: Holdings, theme: Theme, width: int, height: int) -> Rows:
    """Draw a structure in at most `width` by `height` characters."""
    if isinstance(holds, Grid):
        rows = _grid(holds, theme, width, height)
    else:
        rows = _line(holds, theme, width, height)
    rows = rows or [theme.text(" " * _INDENT + tr("empty"), "quiet")]
    return [theme.cut(row, width) for row in rows[: max(0, height)]]


def least_height(holds: Holdings) -> int:
    """The fewest rows in which a structure is worth drawing."""
    if isinstance(holds, Grid):
        return 1 + min(len(holds.rows), 3)
    if isinstance(holds, Arrays):
        return max(1, len(holds.rows))
    return (3 if isinstance(holds, Circle) else 2) + bool(excerpts.strays(holds))


def _line(line: Line, theme: Theme, width: int, height: int) -> Rows:
    """Draw the boxes from left to right, and go on below for as long as there is room."""
    named, count = excerpts.rows_of(line), excerpts.length_of(line)
    notes = "   ".join(excerpts.strays(line))
    below = [theme.text(" " * _INDENT + notes, "bad", bold=True)] if notes else []
    margin = max([_INDENT, *(min(columns(name), width // 4) + 1 for name, _ in named)])
    longest = columns(excerpts.longest_text(boxes for _, boxes in named))
    # However long the texts are, there should be room for a box between two gaps.
    side = max(min(longest, _MOST_TEXT, (width - margin) // 3 - 2), _LEAST_TEXT) + 2
    link = 0
    if isinstance(line, Chain):
        link = 2 if margin + count * (side + 2) <= width or height > 3 else 1
    abreast = max(1, (width - margin) // (side + link))
    is_numbered = isinstance(line, Circle) or (isinstance(line, Arrays) and height > len(named))
    tall = len(named) + is_numbered + (not isinstance(line, Arrays))
    bands = max(1, (height - len(below)) // max(1, tall))
    shown, pointers = excerpts.line_excerpt(line, abreast * bands), excerpts.pointer_names(line)
    if not shown:
        empty = theme.text(tr("empty"), "quiet")
        return [_name(name, margin, theme) + empty for name, _ in named] + below
    rows: Rows = []
    for start in range(0, len(shown), abreast):
        band = shown[start : start + abreast]
        if is_numbered:
            numbers = "".join(("" if n is None else str(n)).center(side) for n in band)
            rows.append(theme.text(" " * margin + numbers, "quiet"))
        for name, boxes in named:
            row = _name(name, margin, theme)
            for place in band:
                row += _box(boxes, place, side, theme)
                if isinstance(line, Chain):
                    links = (False, False) if place is None else excerpts.links_after(line, place)
                    row += theme.text(_LINKS[links][2 - link], "quiet")
            rows.append(row)
        arrows = {
            margin + n * (side + link) + side // 2: pointers[place]
            for n, place in enumerate(band)
            if place is not None and place in pointers
        }
        if arrows:
            rows.append(_pointers(arrows, theme, width))
    return rows + below


def _name(name: str, margin: int, theme: Theme) -> list[Char]:
    return theme.pad(theme.cut(theme.text(name, "quiet"), margin - 1), margin)


def _box(boxes: tuple[Box, ...], place: int | None, side: int, theme: Theme) -> list[Char]:
    """Draw one slot. Brackets mark one that is in use, and reverse video one that was written."""
    if place is None:
        return theme.text("...".center(side), "quiet")
    if place >= len(boxes):
        return theme.text(" " * side)
    box = boxes[place]
    style = _style(box, theme)
    left, right = chars("[]" if box.is_used else "  ", style)
    return [left, *_centred(box, side - 2, theme), right]


def _style(box: Box, theme: Theme) -> Style:
    return _WRITTEN if box.is_written else theme.style("good" if box.is_used else "faint")


def _centred(box: Box, width: int, theme: Theme) -> list[Char]:
    style = _style(box, theme)
    text = chars(box.text, style) if box.text or box.is_used else theme.symbols("·", style)
    text = theme.cut(text, width)
    spare = width - len(text)
    return chars(" " * (spare - spare // 2), style) + text + chars(" " * (spare // 2), style)


def _pointers(arrows: dict[int, str], theme: Theme, width: int) -> list[Char]:
    """Draw an arrow in each of these columns, with its name to the right, or else to the left."""
    row: list[Char] = []
    arrow = theme.symbols("▲", theme.style("plain"))
    for x, end in zip(arrows, [*list(arrows)[1:], width + 1], strict=True):
        name, left, right = theme.text(arrows[x], bold=True), x - len(row), end - x - 2
        if len(name) <= right or right >= left:
            row = theme.pad(row, x) + arrow + theme.cut(name, right)
        else:
            name = theme.cut(name, left - bool(row))
            row = theme.pad(row, x - len(name)) + name + arrow
    return row


def _grid(grid: Grid, theme: Theme, width: int, height: int) -> Rows:
    if not grid.rows:
        return []
    side = min(max(columns(excerpts.longest_text(grid.rows)), 1), _MOST_TEXT)
    margin = max(_INDENT, len(str(len(grid.rows))) + 1)
    xs, ys = excerpts.grid_excerpt(grid, (width - margin + 1) // (side + 1), height - 1)
    rows = [theme.text(_column_numbers(xs, margin, side + 1, width), "quiet")]
    for y in ys:
        row = theme.text((":" if y is None else str(y)).rjust(margin - 1), "quiet")
        for x in () if y is None else xs:
            if x is None:
                row += theme.text(" " + ":".center(side), "quiet")
            elif y is not None and x < len(grid.rows[y]):
                row += theme.text(" ") + _centred(grid.rows[y][x], side, theme)
        rows.append(row)
    return rows


def _column_numbers(xs: Excerpt, margin: int, pitch: int, width: int) -> str:
    """Number the columns, leaving out each number that would touch the one before."""
    numbers = ""
    for n, x in enumerate(xs):
        at = margin + n * pitch + (pitch - 1) // 2
        if x is not None and len(numbers) < at <= width - len(str(x)):
            numbers = ljust(numbers, at) + str(x)
    return numbers
