"""Laying out a gallery: a grid of cards with pictures, such as levels or stages."""

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.pages.menus import FOOTER, draw_footer
from gridcade._pixels.painter import picture
from gridcade._pixels.rect import Rect
from gridcade._pixels.sketch import plate
from gridcade._pixels.widgets import round_button
from gridcade._ui.actions import Action
from gridcade._ui.view import Card, Gallery, Nth

_CARD = (160, 156)
_SPACE = 10
_CAPTION = 42
_ABOVE, _BELOW = 100, 34


def draw_gallery(canvas: Canvas, gallery: Gallery) -> None:
    px, middle, shape = canvas.px, canvas.rect.centerx, gallery.shape
    room = canvas.rect.height - px(_ABOVE + _BELOW + FOOTER)
    width, height = map(px, _CARD)
    shape.columns = max(1, (canvas.rect.width - px(2 * _SPACE)) // width)
    shape.rows = max(1, room // height)
    title = canvas.cut(gallery.title, 32, px(820), True)
    canvas.write(title, 32, bold=True, center=(middle, px(36)))
    subtitle = gallery.subtitle
    if gallery.total > shape.columns * shape.rows:
        subtitle = f"{subtitle} ({gallery.range_text()})"
        round_button(canvas, "left", (middle - px(360), px(76)), Action.REWIND)
        round_button(canvas, "right", (middle + px(360), px(76)), Action.FORWARD)
    subtitle = canvas.cut(subtitle, 18, px(660), True)
    canvas.write(subtitle, 18, "accent", True, center=(middle, px(76)))
    left = middle - shape.columns * width // 2
    for number, place in enumerate(shape.page_of(gallery.focus, gallery.total)):
        row, column = divmod(number, shape.columns)
        rect = Rect(left + column * width, px(_ABOVE) + row * height, width, height)
        rect = rect.inflate(-px(_SPACE), -px(_SPACE))
        canvas.clickable(rect, Nth(place), Nth(place))
        _draw_card(canvas, gallery.card(place), rect, place == gallery.focus)
    y = canvas.rect.height - px(FOOTER + _BELOW / 2)
    canvas.write(canvas.cut(gallery.note, 15, px(940)), 15, "quiet", center=(middle, y))
    draw_footer(canvas, gallery.hints)


def _draw_card(canvas: Canvas, card: Card, rect: Rect, is_focused: bool) -> None:
    px = canvas.px
    if is_focused:
        plate(canvas.image, "accent", rect.inflate(2 * px(3), 2 * px(3)), px(13))
    plate(canvas.image, "surface", rect, px(10))
    inner = rect.inflate(-px(12), -px(12))
    if card.picture:
        size = inner.width, inner.height - px(_CAPTION)
        canvas.image.put(picture(card.picture, size, "surface", canvas.scale), inner.topleft)
    title, tone = canvas.cut(card.title, 15, inner.width, True), "accent" if is_focused else "plain"
    canvas.write(title, 15, tone, True, center=(rect.centerx, inner.bottom - px(28)))
    result = canvas.cut(card.result.text, 14, inner.width)
    canvas.write(result, 14, card.result.tone, center=(rect.centerx, inner.bottom - px(9)))
