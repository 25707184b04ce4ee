"""Laying out the pages to choose from: a listing of rows, and a gallery of cards with pictures."""

from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.pages.bars import FOOTER, MARGIN, draw_bars, draw_footer
from gridcade._pixels.painter import picture
from gridcade._pixels.rect import Rect
from gridcade._pixels.sketch import plate
from gridcade._pixels.widgets import column, draw_box, draw_rows, round_button
from gridcade._ui.actions import Action
from gridcade._ui.view import Card, Gallery, Listing, Nth, Row

# Sizes in pixels, before `canvas.px` scales them.
_TEXT = 17
_ROW = 37
_CARD = (160, 156)
_LEAST_CARD = 120  # Its height on a phone that is held sideways.
_SPACE = 10
_CAPTION = 42
_ABOVE, _BELOW = 100, 34  # The room left above and below a gallery's cards.


def draw_listing(canvas: Canvas, listing: Listing) -> None:
    px, middle = canvas.px, canvas.rect.centerx
    wide = canvas.rect.width - px(2 * _SPACE)
    canvas.write(listing.title, 36, bold=True, fit=wide, center=(middle, px(46)))
    y = px(84)
    if pages := listing.pages:
        turns = Action.LEFT, Action.RIGHT
        draw_pager(canvas, pages.value, pages.label, 19, y + px(18), 310, turns)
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
        tone = draw_row_face(canvas, row, rect, row.id == listing.focus)
        _cells(canvas, row.cells, widths, (left, rect.centery), tone)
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


def draw_row_face(canvas: Canvas, row: Row, rect: Rect, is_focused: bool) -> str:
    """Draw all of a row but its text, and return the tone for that."""
    px = canvas.px
    canvas.clickable(rect, row.id, row.id)
    plate(canvas.image, "raised" if is_focused else "surface", rect, px(8))
    if row.progress:
        length = max(px(6), round(row.progress * (rect.width - px(16))))
        plate(canvas.image, "good", Rect(rect.x + px(8), rect.bottom - px(3), length, px(3)), px(1))
    return "accent" if is_focused else "good" if row.progress == 1 else "plain"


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
    if canvas.is_compact:
        _draw_compact_gallery(canvas, gallery)
        return
    px, middle, shape = canvas.px, canvas.rect.centerx, gallery.shape
    room = canvas.rect.height - px(_ABOVE + _BELOW + FOOTER)
    width, height = map(px, _CARD)
    shape.columns = max(1, (canvas.rect.width - px(2 * _SPACE)) // width)
    shape.rows = max(1, room // height)
    wide = canvas.rect.width - px(2 * _SPACE)
    canvas.write(gallery.title, 32, bold=True, fit=wide, center=(middle, px(36)))
    _draw_subtitle(canvas, gallery, px(76))
    _draw_cards(canvas, gallery, px(_ABOVE), width, height)
    y = canvas.rect.height - px(FOOTER + _BELOW / 2)
    canvas.write(gallery.note, 15, "quiet", fit=wide, center=(middle, y))
    draw_footer(canvas, gallery.hints)


def _draw_compact_gallery(canvas: Canvas, gallery: Gallery) -> None:
    """Draw a page of cards that stretch to fill the room between the subtitle and the note."""
    px, shape, area = canvas.px, gallery.shape, draw_bars(canvas, gallery.title, gallery.hints)
    wide, below = area.width - 2 * px(MARGIN), px(56 if canvas.is_narrow else 36)
    note = Rect(px(MARGIN), area.bottom - below, wide, below)
    top = area.y + px(TAP - 2)
    width, height = wide + px(_SPACE), max(px(_CAPTION + 30), note.y - top)
    shape.columns = max(1, width // px(_CARD[0]))
    shape.rows = max(1, height // px(_LEAST_CARD if area.width > area.height else _CARD[1] - 10))
    _draw_subtitle(canvas, gallery, area.y + px(TAP / 2 - 3))
    _draw_cards(canvas, gallery, top, width // shape.columns, height // shape.rows)
    canvas.write_in(note, gallery.note, 15, "quiet", anchor="center")


def draw_pager(
    canvas: Canvas, name: str, place: str, size: int, y: int, reach: int, turns: tuple[Action, ...]
) -> None:
    """Draw a page's name and its place among others, between the buttons that turn the pages."""
    px, middle = canvas.px, canvas.rect.centerx
    reach = min(px(reach), middle - px(MARGIN + 17))
    for action, icon, x in zip(turns, ("left", "right"), (-reach, reach), strict=False):
        round_button(canvas, icon, (middle + x, y), action)
    words, wide = f"{name} ({place})" if place else name, 2 * reach - px(TAP)
    if place and canvas.is_small and canvas.measure(words, size, True) > wide:
        canvas.write(name, 16, "accent", True, fit=wide, center=(middle, y - px(10)))
        canvas.write(place, 15, "quiet", fit=wide, center=(middle, y + px(9)))
    else:
        canvas.write(words, size, "accent", True, fit=wide, center=(middle, y))


def _draw_subtitle(canvas: Canvas, gallery: Gallery, y: int) -> None:
    has_pages = gallery.total > gallery.shape.columns * gallery.shape.rows
    place, turns = (
        (gallery.range_text(), (Action.REWIND, Action.FORWARD)) if has_pages else ("", ())
    )
    draw_pager(canvas, gallery.subtitle, place, 18, y, 360, turns)


def _draw_cards(canvas: Canvas, gallery: Gallery, top: int, width: int, height: int) -> None:
    shape, space = gallery.shape, canvas.px(_SPACE)
    left = canvas.rect.centerx - shape.columns * width // 2
    for number, place in enumerate(shape.page_of(gallery.focus, gallery.total)):
        row, column = divmod(number, shape.columns)
        rect = Rect(left + column * width, top + row * height, width, height).inflate(
            -space, -space
        )
        canvas.clickable(rect, Nth(place), Nth(place))
        _draw_card(canvas, gallery.card(place), rect, place == gallery.focus)


def _draw_card(canvas: Canvas, card: Card, rect: Rect, is_focused: bool) -> None:
    px = canvas.px
    draw_box(canvas, rect, 10, "accent" if is_focused else "", 3)
    inner = rect.inflate(-px(12), -px(12))
    if card.picture:
        room = inner.width, inner.height - px(_CAPTION)
        canvas.image.put(picture(card.picture, room, "surface", canvas.scale), inner.topleft)
    tone, result, x = "accent" if is_focused else "plain", card.result, rect.centerx
    canvas.write(card.title, 15, tone, True, fit=inner.width, center=(x, inner.bottom - px(28)))
    size = 15 if canvas.is_small else 14
    canvas.write(result.text, size, result.tone, fit=inner.width, center=(x, inner.bottom - px(9)))
