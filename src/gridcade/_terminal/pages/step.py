"""Laying out a step of a lesson: its tabs and ticks, and its passages, which scroll."""

from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest

from gridcade._core.language import tr
from gridcade._terminal.canvas import Canvas, Char, Rows, Style, chars, columns
from gridcade._terminal.diagrams import diagram_rows, least_height
from gridcade._terminal.painting import painter_for
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import Line, key_line, text_lines
from gridcade._ui.actions import Action
from gridcade._ui.teaching.diagrams import Heading
from gridcade._ui.teaching.prose import CodeLines, Paragraph, wrapped
from gridcade._ui.teaching.step_view import Anchor, Figure, Passage
from gridcade._ui.view import StepPage, Text

_WIDEST = 100
_STRUCTURE_ROWS = 9
_LEAST_BESIDE = 36  # The columns that structures need, to stand beside the board.
_MARKS = {"good": "+", "bad": "!", "plain": ""}
_CHOSEN = Style("accent", "ground", bold=True, reverse=True)


def draw_step(canvas: Canvas, theme: Theme, page: StepPage) -> None:
    width = min(_WIDEST, canvas.width - 2)
    left, reader = (canvas.width - width) // 2, page.reader
    _header(page, theme, width).draw(canvas, left, 0)
    canvas.put(left, 1, theme.symbols("─" * width, theme.style("faint")))
    reader.room = room = max(1, canvas.height - 4)
    lines, anchor = _lines(page, theme, width)
    reader.top = top = min(reader.moved(reader.top, anchor), max(0, len(lines) - room))
    for y, line in enumerate(lines[top : top + room], 2):
        line.draw(canvas, left, y)
    if top:
        up = theme.symbols(" ▲ ", theme.style("accent"))
        Line().add(up, Action.REWIND).draw(canvas, left + width - len(up), 1)
    foot = Line(theme.symbols("─" * width, theme.style("faint")))
    foot.draw(canvas, left, canvas.height - 2)
    more = []
    if top + room < len(lines):
        more = theme.symbols(" ▼ ", theme.style("accent")) + theme.text(tr("more"), "accent")
        Line().add(more, Action.FORWARD).draw(canvas, left + width - len(more), canvas.height - 2)
    status = theme.text(f"{page.status.text} ", page.status.tone)
    canvas.put(left, canvas.height - 2, theme.cut(status, width - len(more)))
    key_line(page.hints, theme, canvas.width).draw_centred(canvas, canvas.height - 1)


def as_plain_text(passages: Iterable[Passage], width: int) -> Iterator[str]:
    """Lay out passages for a command to print, with no colours."""
    for passage in passages:
        yield from [] if isinstance(passage, CodeLines) else [""]
        for line in _passage(passage, Theme(ascii=True, colours=0), width):
            yield "".join(char for char, _ in line.chars).rstrip()


def _header(page: StepPage, theme: Theme, width: int) -> Line:
    """The title, the tabs and the ticks. The title gives way if they do not all fit."""
    spots: list[tuple[list[Char], object]] = []
    for tab in page.tabs:
        is_open = tab.id == page.tab
        label = f"[{tab.label}]" if is_open else f" {tab.label} "
        spots.append((theme.text(label, "plain" if is_open else "quiet", bold=is_open), tab.id))
    spots.append((theme.text("  "), ""))
    for number, tick in enumerate(page.ticks, 1):
        label = f"{number}{_MARKS[tick.tone]}"
        if tick.tone == "good" and not theme.ascii:
            label = f"{number}✓"
        style = _CHOSEN if tick.is_current else theme.style(tick.tone)
        spots.append((chars(f"[{label}]" if tick.is_current else f" {label} ", style), tick.id))
    spare = width - sum(len(text) for text, _ in spots)
    title = theme.cut(theme.text(page.title, "accent", bold=True), spare - 2)
    line = Line(theme.pad(title, spare))
    for text, id in spots:
        line.add(text, id)
    return line


def _lines(page: StepPage, theme: Theme, width: int) -> tuple[list[Line], int]:
    """Return the passages as lines, and the number of the line at the reader's anchor."""
    lines: list[Line] = []
    reader, anchor, before = page.reader, 0, None
    figures = [each for each in page.passages if isinstance(each, Figure)]
    abreast = _abreast(figures, theme, width)
    for passage in page.passages:
        if abreast and any(passage is figure for figure in figures[1:]):
            continue
        is_close = isinstance(before, Heading | Anchor) or isinstance(passage, CodeLines)
        if lines and not is_close and not (isinstance(passage, Paragraph) and passage.is_item):
            lines.append(Line())
        if isinstance(passage, Anchor) and passage == reader.anchor:
            anchor = len(lines)
        more = abreast if abreast and passage is figures[0] else _passage(passage, theme, width)
        if isinstance(passage, Figure) and passage.controls:  # What follows it must not jump.
            reader.picture_height = max(reader.picture_height, len(more))
            more += [Line()] * (reader.picture_height - len(more))
        lines, before = lines + more, passage
    return lines, anchor


def _passage(passage: Passage, theme: Theme, width: int) -> list[Line]:
    match passage:
        case Heading() | Anchor():
            return [Line(theme.cut(theme.text(passage.text, "accent", bold=True), width))]
        case Paragraph():
            styles = {False: theme.style(passage.tone), True: Style("berry", "ground", bold=True)}
            return [
                Line(char for run in runs for char in chars(run.text, styles[run.is_code]))
                for runs in wrapped(passage, width, lambda run: columns(run.text))
            ]
        case CodeLines():
            rows = (row for line in passage.lines for row in _folded(line, width - 2))
            return [Line(theme.text(f"  {row}", "berry")) for row in rows]
        case Figure():
            return _figure(passage, theme, width)


def _folded(text: str, width: int) -> list[str]:
    """Cut a line of code into rows at the edge, and keep every space."""
    rows = [""]
    for char in text:
        if columns(rows[-1] + char) > width:
            rows.append("")
        rows[-1] += char
    return rows


def _abreast(figures: list[Figure], theme: Theme, width: int) -> list[Line]:
    """Lay a verdict's figures side by side, or return nothing if they do not fit."""
    if len(figures) < 2:
        return []
    pitch, parts = width // len(figures), []
    for figure in figures:
        rows = [theme.text(figure.caption, figure.tone, bold=True), *_field(figure, theme, width)]
        rows += _structures(figure, theme, width)
        for stat in _stats(figure):
            rows += [line.chars for line in text_lines(Text(stat), theme, pitch - 1)]
        if any(char != " " for row in rows for char, _ in row[pitch - 1 :]):
            return []
        parts.append([theme.pad(row[:pitch], pitch) for row in rows])
    blank = theme.text(" " * pitch)
    return [Line(chain(*rows)) for rows in zip_longest(*parts, fillvalue=blank)]


def _stats(figure: Figure) -> list[str]:
    return [f"{stat.label}: {stat.value}" for stat in figure.stats]


def _structures(figure: Figure, theme: Theme, width: int) -> Rows:
    rows: Rows = []
    for title, holds in figure.structures:
        rows.append(theme.cut(theme.text(title, "quiet"), width))
        rows += diagram_rows(holds, theme, width, max(least_height(holds), _STRUCTURE_ROWS))
    return rows


def _figure(figure: Figure, theme: Theme, width: int) -> list[Line]:
    top = Line(theme.text(figure.caption, figure.tone, bold=True))
    words = "   ".join(filter(None, [figure.call, *_stats(figure)]))
    under = [line.chars for line in text_lines(Text(words), theme, width)]
    if figure.controls:
        under = under or [[]]  # The first shot has no call.
    elif len(top) + 3 + columns(words) <= width:
        top, under = top.add(theme.text(f"   {words}")), []
    keys = [
        (theme.text(f"  {each.detail}", bold=True) + theme.text(f" {each.label}", "quiet"), each.id)
        for each in figure.controls
    ]
    if (spare := width - len(top) - sum(len(text) for text, _ in keys)) >= 0:
        top.add(theme.text(" " * spare))
        for text, id in keys:
            top.add(text, id)
    field = _field(figure, theme, width)
    margin = max(map(len, field)) + 2
    is_beside = width - margin >= _LEAST_BESIDE
    rows = _structures(figure, theme, width - margin if is_beside else width)
    if is_beside:
        pairs = zip_longest(field, rows, fillvalue=list[Char]())
        rows = [theme.pad(board, margin) + structure for board, structure in pairs]
    else:
        rows = field + rows
    return [top, *map(Line, under + rows)]


def _field(figure: Figure, theme: Theme, width: int) -> Rows:
    """Draw the board, with x along its top and y down its side if each cell has its own place."""
    across, down = (max(1, side) for side in figure.size)
    # Two columns a cell, and perhaps a frame.
    painter = painter_for(figure.board)
    painting = painter.paint_banner(theme, min(2 * across + 2, width - 3), min(down + 2, 16))
    frame = (painting.height - down) // 2
    cell, rest = divmod(painting.width - 2 * frame, across)
    if frame not in (0, 1) or cell not in (1, 2) or rest:
        return painting.rows or [[]]
    indent = " " * frame
    numbers = "".join(str(x % 10).ljust(cell) for x in range(across))
    rows = [theme.text(f"   {indent}{numbers}", "quiet")]
    for y, row in enumerate(painting.rows, -frame):
        rows.append(theme.text(f"{y if 0 <= y < down else '':>2} ", "quiet") + row)
    return rows
