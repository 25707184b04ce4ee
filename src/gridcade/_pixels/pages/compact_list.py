"""Laying out a listing for a phone: its rows scroll, and a row that is too wide folds."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from gridcade._core.colours import theme_cache
from gridcade._pixels import text
from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.pages.bars import MARGIN, draw_bars
from gridcade._pixels.pages.lists import draw_pager, draw_row_face
from gridcade._pixels.painter import picture
from gridcade._pixels.rect import Rect
from gridcade._pixels.scroll import Scroll
from gridcade._pixels.widgets import Strip, column, draw_rows, gap, height_of, lines, round_button
from gridcade._ui.actions import Action
from gridcade._ui.view import Listing, Row

_TEXT, _DETAIL, _LINE = 17, 16, 22
_PADDING, _SPACE = 12, 4  # Inside a row, and between rows.
_WIDEST = 760
_NOTE_LINES = 4


class _Cell(NamedTuple):
    """Wrapped text, with its place in a row."""

    lines: tuple[str, ...]
    x: int = 0
    line: int = 0  # Below the first, it is a detail, and is drawn more quietly.
    is_right_aligned: bool = False


_Cells = tuple[_Cell, ...]


def draw_listing(canvas: Canvas, listing: Listing, scroll: Scroll) -> None:
    """Draw the rows, with any picture above them on a narrow canvas, or else beside them."""
    px = canvas.px
    has_bins = canvas.on_touch and any(row.can_delete for row in listing.rows)
    hints = [hint for hint in listing.hints if not (has_bins and hint.id == Action.DELETE)]
    area = draw_bars(canvas, listing.title, hints)
    if pages := listing.pages:
        y = area.y + px(TAP / 2 - 3)
        draw_pager(canvas, pages.value, pages.label, 18, y, 360, (Action.LEFT, Action.RIGHT))
        area = _below(area, px(TAP))
    area = _draw_extras(canvas, listing, area)
    width = min(px(_WIDEST), area.width - 2 * px(MARGIN))
    inner = width - 2 * px(_PADDING) - (px(TAP) if has_bins else 0)
    table = tuple(row.cells for row in listing.rows)
    head, laid_out = _lay_out(table, listing.head, inner, px(_TEXT), px(_DETAIL))
    if head:
        place = Rect(area.centerx - width // 2, area.y, width, px(_LINE + 4))
        _draw_cells(canvas, head, place, "quiet")
        area = _below(area, place.height)
    rows = []
    for row, cells in zip(listing.rows, laid_out, strict=True):
        height = max(px(TAP), _line_count(cells) * px(_LINE) + px(14)) + px(_SPACE)
        draw = partial(_draw_row, canvas, row, cells, row.id == listing.focus)
        rows.append(Strip(width, height, draw, (row.id,)))
    scroll.draw(canvas, rows, area, listing.focus)


def _below(area: Rect, height: int) -> Rect:
    return Rect(area.x, area.y + height, area.width, max(1, area.height - height))


def _draw_extras(canvas: Canvas, listing: Listing, area: Rect) -> Rect:
    """Draw the picture, the note and the button, and return the room that is left for the rows."""
    px, side = canvas.px, area
    if listing.picture and not canvas.is_narrow:
        area = area._replace(width=area.width * 3 // 5)
        side = Rect(
            area.right - px(MARGIN), area.y, side.width - area.width + px(MARGIN), area.height
        )
    width = side.width - 2 * px(MARGIN)
    foot = lines(canvas, listing.note, 15, "quiet", width)
    if len(foot) > _NOTE_LINES and listing.rows:
        fit = partial(canvas.write_in, words=listing.note, size=15, tone="quiet", anchor="center")
        foot = [Strip(width, height_of(foot[:_NOTE_LINES]), fit)]
    foot += column(canvas, [listing.button], listing.focus, width) if listing.button else []
    foot = [gap(canvas, 4), *foot, gap(canvas, 4)] if foot else []
    spare = max(1, side.height - height_of(foot))
    draw_rows(foot, side.centerx, side.y + (spare if listing.rows else spare // 3))
    if side is not area:
        _draw_picture(canvas, listing, Rect(side.x + px(MARGIN), side.y, width, spare))
        return area
    tall = area.height // 4 if listing.picture else 0
    _draw_picture(canvas, listing, Rect(px(MARGIN), area.y, width, tall - px(8)))
    return _below(area._replace(height=spare), tall)


def _draw_picture(canvas: Canvas, listing: Listing, rect: Rect) -> None:
    if listing.picture and rect.height >= canvas.px(TAP):
        canvas.image.put(picture(listing.picture, rect.size, "ground", canvas.scale), rect.topleft)


@theme_cache(2)  # A long list is measured once, and not in each frame of its scrolling.
def _lay_out(
    table: tuple[tuple[str, ...], ...], head: tuple[str, ...], width: int, size: int, small: int
) -> tuple[_Cells, list[_Cells]]:
    """Place the cells of the head and of each row: in columns if those fit, and else folded.

    `size` and `small` are the fonts' sizes in pixels. Folded rows have no head.
    """
    whole = [*table, head] if head and table else table
    widths = [max(text.measure(c, size) for c in cells) for cells in zip(*whole, strict=True)]
    space = (width - sum(widths)) // max(1, len(widths) - 1)
    if (head or len(widths) > 2) and space < size * 2 // 3:
        return (), [_folded(cells, head, width, size, small) for cells in table]

    def placed(cells: Sequence[str]) -> _Cells:
        if len(cells) == 2:  # A name and its value.
            value = text.wrap(
                cells[1], size, max(width // 2, width - size - text.measure(cells[0], size))
            )
            taken = max(text.measure(line, size) for line in value) + (size if cells[1] else 0)
            return _Cell(text.wrap(cells[0], size, width - taken)), _Cell(value, width, 0, True)
        lefts = (sum(widths[:n]) + n * space for n in range(len(cells)))
        return tuple(_Cell(text.wrap(c, size, width), x) for c, x in zip(cells, lefts, strict=True))

    return placed(head) if head and table else (), list(map(placed, table))


def _folded(cells: Sequence[str], head: Sequence[str], width: int, size: int, small: int) -> _Cells:
    """Place a row's name on a line of its own, and its other cells beneath with their headings."""
    pairs = [pair for pair in zip_longest(head, cells, fillvalue="") if pair[1]] or [("", "")]
    rank = f"{pairs.pop(0)[1]}. " if pairs[1:] and pairs[0][0] == "#" else ""
    (heading, name), *details = pairs
    name = f"{heading}: {name}" if heading and name.isdecimal() else name
    placed = [_Cell(text.wrap(rank + name, size, width))]
    x, line = 0, len(placed[0].lines)
    for heading, cell in details:
        words = f"{heading}: {cell}" if heading and len(cells) > 2 else cell
        if x and x + text.measure(words, small) > width:
            x, line = 0, placed[-1].line + len(placed[-1].lines)
        placed.append(_Cell(text.wrap(words, small, width), x, line))
        x += text.measure(words, small) + size
    return tuple(placed)


def _line_count(cells: _Cells) -> int:
    return max((cell.line + len(cell.lines) for cell in cells), default=1)


def _draw_row(canvas: Canvas, row: Row, cells: _Cells, is_focused: bool, rect: Rect) -> None:
    face, tap = rect._replace(height=rect.height - canvas.px(_SPACE)), canvas.px(TAP)
    if row.can_delete and canvas.on_touch:
        face = face._replace(width=face.width - tap)
        round_button(canvas, "delete", (face.right + tap // 2, face.centery), Action.DELETE, row.id)
    _draw_cells(canvas, cells, face, draw_row_face(canvas, row, face, is_focused))


def _draw_cells(canvas: Canvas, cells: _Cells, rect: Rect, tone: str) -> None:
    step = canvas.px(_LINE)
    top = rect.centery - step * (_line_count(cells) - 1) // 2
    for cell in cells:
        size, colour = (_DETAIL, "quiet") if cell.line else (_TEXT, tone)
        for number, words in enumerate(cell.lines, cell.line):
            at = rect.x + canvas.px(_PADDING) + cell.x, top + number * step
            if cell.is_right_aligned:
                canvas.write(words, size, colour, midright=at)
            else:
                canvas.write(words, size, colour, midleft=at)
