"""Laying out the pages to choose from: a listing of rows, and a gallery of cards with pictures."""

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.pages.menus import FOOTER, draw_footer
from gridcade._pixels.painter import picture
from gridcade._pixels.rect import Rect
from gridcade._pixels.sketch import plate
from gridcade._pixels.widgets import column, draw_box, draw_rows, round_button
from gridcade._ui.actions import Action
from gridcade._ui.view import Card, Gallery, Listing, Nth

# Sizes in pixels, before `canvas.px` scales them.
_TEXT = 17
_ROW = 37
_CARD = (160, 156)
_SPACE = 10
_CAPTION = 42
_ABOVE, _BELOW = 100, 34  # The room left above and below a gallery's cards.


def draw_listing(canvas: Canvas, listing: Listing) -> None:
    px, middle = canvas.px, canvas.rect.centerx
    wide = canvas.rect.width - px(2 * _SPACE)
    canvas.write(listing.title, 36, bold=True, fit=wide, center=(middle, px(46)))
    y = px(84)
    if pages := listing.pages:
        name = f"{pages.value} ({pages.label})"
        reach = min(px(310), middle - px(30))
        canvas.write(name, 19, "accent", True, fit=2 * reach - px(60), center=(middle, y + px(18)))
        round_button(canvas, "left", (middle - reach, y + px(18)), Action.LEFT)
        round_button(canvas, "right", (middle + reach, y + px(18)), Action.RIGHT)
        y += px(44)
    widths = _widths(canvas, listing)
    left = middle - px(460) if listing.picture else middle - sum(widths) // 2
    if listing.picture:
        preview = picture(listing.picture, (px(400), px(400)), "ground", canvas.scale)
        canvas.image.put(preview, (middle + px(80), y + px(10)))
    if listing.button:
        button = column(canvas, [listing.button], listing.focus, px(400))
        draw_rows(button, middle + px(280), y + px(396))
    if listing.head and listing.rows:
        _cells(canvas, listing.head, widths, (left, y + px(14)), "quiet")
        y += px(32)
    below = FOOTER + (62 if listing.note and not listing.picture else 40)
    room = max(1, (canvas.rect.height - px(below) - y) // px(_ROW))
    first = listing.first_shown(room)
    for row in listing.rows[first : first + room]:
        rect = Rect(left - px(18), y, sum(widths) + px(18), px(_ROW - 4))
        canvas.clickable(rect, row.id, row.id)
        focused = row.id == listing.focus
        plate(canvas.image, "raised" if focused else "surface", rect, px(8))
        usual = "good" if row.progress == 1 else "plain"
        _cells(canvas, row.cells, widths, (left, rect.centery), "accent" if focused else usual)
        if row.progress:
            length = max(px(6), round(row.progress * (rect.width - px(16))))
            bar = Rect(rect.x + px(8), rect.bottom - px(3), length, px(3))
            plate(canvas.image, "good", bar, px(1))
        y += px(_ROW)
    y = max(y, px(545)) if listing.picture else y
    if len(listing.rows) > room:
        canvas.write(listing.range_text(room), 15, "quiet", center=(middle, y + px(20)))
        round_button(canvas, "up", (middle - px(100), y + px(20)), Action.REWIND)
        round_button(canvas, "down", (middle + px(100), y + px(20)), Action.FORWARD)
        y += px(30)
    if len(listing.rows) <= room or not listing.picture:
        canvas.write(listing.note, 15, "quiet", fit=wide, center=(middle, y + px(20)))
    draw_footer(canvas, listing.hints)


def _widths(canvas: Canvas, listing: Listing) -> list[int]:
    table = [row.cells for row in listing.rows] + ([listing.head] if listing.head else [])
    widths = [
        max(canvas.measure(c[:80], _TEXT) for c in cells) for cells in zip(*table, strict=True)
    ]
    least, most = (520, 520) if listing.picture else (640, 920)
    spare = max(canvas.px(30), (canvas.px(least) - sum(widths)) // max(1, len(widths)))
    widths = [width + spare for width in widths]
    while sum(widths) > min(canvas.px(most), canvas.rect.width - canvas.px(50)):
        widths[widths.index(max(widths))] -= canvas.px(10)
    return widths


def _cells(
    canvas: Canvas, cells: tuple[str, ...], widths: list[int], at: tuple[int, int], tone: str
) -> None:
    x, y = at
    for cell, width in zip(cells, widths, strict=True):
        canvas.write(cell, _TEXT, tone, fit=width - canvas.px(16), midleft=(x, y))
        x += width


def draw_gallery(canvas: Canvas, gallery: Gallery) -> None:
    px, middle, shape = canvas.px, canvas.rect.centerx, gallery.shape
    room = canvas.rect.height - px(_ABOVE + _BELOW + FOOTER)
    width, height = map(px, _CARD)
    shape.columns = max(1, (canvas.rect.width - px(2 * _SPACE)) // width)
    shape.rows = max(1, room // height)
    wide, reach = canvas.rect.width - px(2 * _SPACE), min(px(360), middle - px(30))
    canvas.write(gallery.title, 32, bold=True, fit=wide, center=(middle, px(36)))
    subtitle = gallery.subtitle
    if gallery.total > shape.columns * shape.rows:
        subtitle = f"{subtitle} ({gallery.range_text()})"
        round_button(canvas, "left", (middle - reach, px(76)), Action.REWIND)
        round_button(canvas, "right", (middle + reach, px(76)), Action.FORWARD)
    canvas.write(subtitle, 18, "accent", True, fit=2 * reach - px(60), center=(middle, px(76)))
    left = middle - shape.columns * width // 2
    for number, place in enumerate(shape.page_of(gallery.focus, gallery.total)):
        row, column = divmod(number, shape.columns)
        rect = Rect(left + column * width, px(_ABOVE) + row * height, width, height)
        rect = rect.inflate(-px(_SPACE), -px(_SPACE))
        canvas.clickable(rect, Nth(place), Nth(place))
        _draw_card(canvas, gallery.card(place), rect, place == gallery.focus)
    y = canvas.rect.height - px(FOOTER + _BELOW / 2)
    canvas.write(gallery.note, 15, "quiet", fit=wide, center=(middle, y))
    draw_footer(canvas, gallery.hints)


def _draw_card(canvas: Canvas, card: Card, rect: Rect, is_focused: bool) -> None:
    px = canvas.px
    draw_box(canvas, rect, 10, "accent" if is_focused else "", 3)
    inner = rect.inflate(-px(12), -px(12))
    if card.picture:
        size = inner.width, inner.height - px(_CAPTION)
        canvas.image.put(picture(card.picture, size, "surface", canvas.scale), inner.topleft)
    tone, result, x = "accent" if is_focused else "plain", card.result, rect.centerx
    canvas.write(card.title, 15, tone, True, fit=inner.width, center=(x, inner.bottom - px(28)))
    canvas.write(result.text, 14, result.tone, fit=inner.width, center=(x, inner.bottom - px(9)))
