"""Laying out a list of rows."""

from gridcade._terminal.canvas import Canvas, Char
from gridcade._terminal.painting import painter_for
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import Line, key_line, text_lines, widget_lines
from gridcade._ui.actions import Action
from gridcade._ui.view import Listing, Text

_GAP = 3


def draw_listing(canvas: Canvas, theme: Theme, listing: Listing) -> None:
    lines = [Line(theme.text(listing.title, "accent", bold=True))]
    if pages := listing.pages:
        arrow = theme.style("accent")
        name = theme.cut(theme.text(f"{pages.value} ({pages.label})", bold=True), canvas.width - 6)
        lines.append(Line().add(theme.symbols("◀ ", arrow), Action.LEFT).add(name, pages.id))
        lines[-1].add(theme.symbols(" ▶", arrow), Action.RIGHT)
    if canvas.height > 12:
        lines.append(Line())
    # With a picture, the rows take the left half.
    painter = painter_for(listing.picture) if listing.picture else None
    span = canvas.width
    if painter and canvas.width >= 60:
        span = canvas.width // 2 + painter.list_margin
    widths = _widths(listing, theme, span - 4)
    heading = len(lines)
    if listing.head and listing.rows:
        head = _cells(listing.head, widths, theme, "quiet", "ground")
        lines.append(Line(theme.text("   ") + head))
    note = text_lines(Text(listing.note, "quiet"), theme, canvas.width - 2)[:2]
    note = [Line(), *note] if note and canvas.height > 12 else []
    if listing.button:
        note += widget_lines([listing.button], listing.focus, theme, canvas.width, "ground")
    room = max(1, canvas.height - len(lines) - len(note) - 3)
    first = listing.first_shown(room)
    for row in listing.rows[first : first + room]:
        is_focused = row.id == listing.focus
        usual = "good" if row.progress == 1 else "plain"
        tone, bg = ("accent", "surface") if is_focused else (usual, "ground")
        text = theme.symbols(" ▶ " if is_focused else "   ", theme.style(tone, bg))
        text += _cells(row.cells, widths, theme, tone, bg)
        lines.append(Line().add(text, row.id, row.id))
    if len(listing.rows) > room:
        lines.append(Line(theme.text(listing.range_text(room), "quiet")))
    if listing.picture:
        lines += [Line()] * (canvas.height - len(lines) - len(note) - 3)
    for y, line in enumerate(lines + note, 1):
        is_row = heading < y <= len(lines)
        line.draw(canvas, ((span if is_row else canvas.width) - len(line)) // 2, y)
    if painter and span < canvas.width:
        size = canvas.width - span - 1, max(1, len(lines) - heading)
        preview = painter.paint_preview(theme, *size)
        canvas.put_all(span + (size[0] - preview.width) // 2, heading + 1, preview.rows)
    key_line(listing.hints, theme, canvas.width).draw_centred(canvas, canvas.height - 1)


def _widths(listing: Listing, theme: Theme, room: int) -> list[int]:
    table = [row.cells for row in listing.rows] + ([listing.head] if listing.head else [])
    widths = [
        max(len(theme.text(cell[:200])) for cell in column) + _GAP
        for column in zip(*table, strict=True)
    ]
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    return widths


def _cells(
    cells: tuple[str, ...], widths: list[int], theme: Theme, tone: str, bg: str
) -> list[Char]:
    line = []
    for cell, width in zip(cells, widths, strict=True):
        text = theme.cut(theme.text(cell[:200], tone, bg), width - 1)
        line += text + theme.text(" " * (width - len(text)), tone, bg)
    return line
