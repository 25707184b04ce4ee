"""Draws a gallery in the terminal: a paged grid of level thumbnails, each with a caption."""

from gridcade._core.geometry import Rect
from gridcade._terminal.canvas import Canvas
from gridcade._terminal.painting import painter_for
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import Line, key_line
from gridcade._ui.actions import Action
from gridcade._ui.pointer import Region
from gridcade._ui.view import Card, Gallery, Nth

_NARROWEST, _WIDEST = 16, 26
_CAPTION_ROWS = 2
_HEADER_ROWS, _FOOTER_ROWS = 2, 2
_ASCII_STARS = str.maketrans("★☆", "*-")


def draw_gallery(canvas: Canvas, theme: Theme, gallery: Gallery) -> None:
    room, shape = canvas.height - _HEADER_ROWS - _FOOTER_ROWS, gallery.shape
    # A pixel is half a row high, so plain characters need twice the rows.
    least_height = (6 if theme.pixels else 8) + _CAPTION_ROWS
    least_width = min(_WIDEST, max(_NARROWEST, shape.usual_board_width + 1))
    shape.columns, shape.rows = canvas.width // least_width, max(1, room // least_height)
    width, height = canvas.width // shape.columns, room // shape.rows
    heading = Line(theme.cut(theme.text(gallery.title, "accent", bold=True), canvas.width))
    pages = Line(theme.cut(theme.text(gallery.subtitle), canvas.width))
    if gallery.total > shape.columns * shape.rows:
        pages.add(theme.symbols("  ◀ ", theme.style("accent")), Action.REWIND)
        pages.add(theme.text(gallery.range_text(), "quiet"))
        pages.add(theme.symbols(" ▶", theme.style("accent")), Action.FORWARD)
    for number, place in enumerate(shape.page_of(gallery.focus, gallery.total)):
        row, column = divmod(number, shape.columns)
        rect = Rect(column * width, _HEADER_ROWS + row * height, width, height)
        _draw_card(canvas, theme, gallery.card(place), rect, place == gallery.focus)
        canvas.regions.append(Region(rect, Nth(place), Nth(place)))
    note = Line(theme.cut(theme.text(gallery.note, "quiet"), canvas.width))
    keys = key_line(gallery.hints, theme, canvas.width)
    for y, line in ((0, heading), (1, pages), (canvas.height - 2, note), (canvas.height - 1, keys)):
        line.draw(canvas, max(0, (canvas.width - len(line)) // 2), y)


def _draw_card(canvas: Canvas, theme: Theme, card: Card, rect: Rect, is_focused: bool) -> None:
    rows = []
    if card.picture:
        painter = painter_for(card.picture)
        rows = painter.paint_thumbnail(theme, rect.width - 1, rect.height - _CAPTION_ROWS)
    title = theme.text(card.title)
    if is_focused:
        title = theme.symbols("▶", theme.style("accent", "surface"))
        title += theme.text(card.title, "accent", "surface", bold=True)
    result, tone = card.result
    result = result.translate(_ASCII_STARS) if theme.ascii else result
    rows += [theme.cut(text, rect.width - 1) for text in (title, theme.text(result, tone))]
    for y, row in enumerate(rows, rect.y + rect.height - len(rows)):
        canvas.put(rect.x + (rect.width - len(row)) // 2, y, row)
