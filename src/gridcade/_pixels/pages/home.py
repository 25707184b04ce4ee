"""Laying out the home screen and the games' pages, in a canvas of any width."""

from collections.abc import Sequence
from functools import partial

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.icons import app_icon, icon
from gridcade._pixels.pages.bars import HEADER, MARGIN, SOUND_BUTTON, draw_bars, draw_footer
from gridcade._pixels.painter import picture
from gridcade._pixels.rect import Rect
from gridcade._pixels.scroll import Scroll
from gridcade._pixels.widgets import Strip, draw_box, gap, height_of, round_button
from gridcade._ui.actions import Action
from gridcade._ui.view import Button, Menu, Shelf

_WIDEST, _MARGIN, _SPACE, _PADDING = 940, 16, 12, 12
_WIDEST_BUTTON, _LEAST_CARD, _LEAST_PICTURE = 230, 170, 48
_SIDE_PICTURE = 120, 100  # On a card that is as wide as a narrow canvas.


def draw_menu(canvas: Canvas, menu: Menu, with_pictures: bool, scroll: Scroll) -> None:
    """Draw a menu. Pictures take the spare height. With too little, it scrolls or is briefer."""
    layout = _Layout(canvas, menu, with_pictures)
    if canvas.is_compact:
        area = draw_bars(canvas, "" if menu.is_home else menu.title, menu.hints)
        if menu.is_home:
            layout.draw_small_logo()
    else:
        area = canvas.rect._replace(height=draw_footer(canvas, menu.hints))
    spare = area.height - height_of(layout.rows())
    if spare < 0 and not canvas.is_compact:
        layout.has_details = False
    elif layout.picture_rows and spare // layout.picture_rows >= canvas.px(_LEAST_PICTURE):
        layout.picture_height = spare // layout.picture_rows
    rows = layout.rows()
    spare = max(0, area.height - height_of(rows))
    # A game's header stays at the top, where the way back is on every page.
    rows.insert(0 if menu.is_home or canvas.is_compact else 1, Strip(0, spare // 2))
    scroll.draw(canvas, rows, area, menu.focus)


class _Layout:
    """Measures a menu as rows, and draws them."""

    def __init__(self, canvas: Canvas, menu: Menu, with_pictures: bool) -> None:
        self.has_details = True
        self.picture_height = 0  # The most that a picture may take.
        self.picture_rows = 0
        self._canvas, self._menu, self._with_pictures = canvas, menu, with_pictures
        self._width = min(
            canvas.px(_WIDEST),
            canvas.rect.width - 2 * canvas.px(MARGIN if canvas.is_compact else _MARGIN),
        )
        self._title_size, self._text_size = (28, 16) if menu.is_home else (20, 14)
        if canvas.is_small:
            self._title_size, self._text_size = 22 if menu.is_home else 19, 16
        self._space = 8 if canvas.is_small else _SPACE

    def rows(self) -> list[Strip]:
        canvas, menu, px = self._canvas, self._menu, self._canvas.px
        self.picture_rows = 0
        header = self._logo if menu.is_home else self._header
        rows = [Strip(self._width, px(100 if menu.is_home else 64), header)]
        rows = [gap(canvas, 4)] if canvas.is_compact else rows
        if menu.lead:
            width = min(self._width, px(620))
            detail = canvas.wrap(menu.lead.detail, 15, width - px(24))
            height = px(86 if canvas.is_compact and len(detail) > 1 else 68)
            lead = Strip(width, height, partial(self._lead, menu.lead), (menu.lead.id,))
            rows += [lead, gap(canvas, self._space + 6)]
        for shelf in menu.shelves:
            if shelf.heading and self.has_details:
                rows.append(Strip(self._width, px(28), partial(self._heading, shelf.heading)))
            rows += self._shelf(shelf)
        return rows

    def draw_small_logo(self) -> None:
        canvas, px, y = self._canvas, self._canvas.px, self._canvas.px(HEADER / 2)
        canvas.image.stamp(app_icon(px(44)), px(MARGIN + 22), y)
        canvas.write(self._menu.title, 32, bold=True, midleft=(px(MARGIN + 54), y - px(2)))

    def _shelf(self, shelf: Shelf) -> list[Strip]:
        canvas, px, first = self._canvas, self._canvas.px, shelf.buttons[0]
        is_plain = not (first.detail and self.has_details)
        labels = max(canvas.measure(button.label, 17, True) for button in shelf.buttons)
        least = labels + 2 * px(_PADDING) if is_plain else px(_LEAST_CARD)
        least = self._width if self._has_side_picture(first) else least
        space, strips = px(self._space), []
        rows = self._menu.shape.fit(shelf, (self._width + space) // (least + space))
        width = (self._width + space) // len(rows[0]) - space
        width = min(width, px(_WIDEST_BUTTON)) if is_plain and not canvas.is_narrow else width
        for row in rows:
            height = px(44) if is_plain else self._card_height(row, width)
            draw = partial(self._row, row, width, is_plain)
            ids = tuple(button.id for button in row)
            strips += [
                Strip(len(row) * (width + space) - space, height, draw, ids),
                Strip(0, space),
            ]
            self.picture_rows += bool(first.picture)
        return strips

    def _has_side_picture(self, button: Button) -> bool:
        return self._canvas.is_compact and self._canvas.is_narrow and button.picture is not None

    def _card_height(self, row: Sequence[Button], width: int) -> int:
        px = self._canvas.px
        lines = max(len(self._detail(button, width)) for button in row)
        words = px(self._title_size * 1.35) + lines * px(self._text_size * 1.25)
        tall = self._picture_size(row[0], width)[1]
        inner = max(tall, words) if self._has_side_picture(row[0]) else tall + words
        return inner + 2 * px(_PADDING - 2)

    def _text_width(self, button: Button, width: int) -> int:
        px = self._canvas.px
        beside = px(_SIDE_PICTURE[0] + _PADDING) if self._has_side_picture(button) else 0
        return width - 2 * px(_PADDING) - beside

    def _detail(self, button: Button, width: int) -> tuple[str, ...]:
        return self._canvas.wrap(button.detail, self._text_size, self._text_width(button, width))

    def _picture_size(self, button: Button, width: int) -> tuple[int, int]:
        if self._has_side_picture(button):
            return self._canvas.px(_SIDE_PICTURE[0]), self._canvas.px(_SIDE_PICTURE[1])
        inner = width - 2 * self._canvas.px(_PADDING)
        tallest = inner * (8 if self._menu.is_home else 6) // 10
        return inner, min(self.picture_height, tallest) if button.picture else 0

    def _logo(self, rect: Rect) -> None:
        canvas, px, title = self._canvas, self._canvas.px, self._menu.title
        left = rect.centerx - (px(76) + canvas.measure(title, 46, True)) // 2
        left = min(left, canvas.rect.right - px(SOUND_BUTTON) - 2 * (rect.centerx - left))
        canvas.image.stamp(app_icon(px(64)), left + px(32), rect.y + px(42))
        canvas.write(title, 46, bold=True, midleft=(left + px(76), rect.y + px(40)))

    def _header(self, rect: Rect) -> None:
        canvas, px, y = self._canvas, self._canvas.px, rect.y + self._canvas.px(30)
        round_button(canvas, "left", (rect.x + px(17), y), Action.BACK)
        name = canvas.write(self._menu.title, 34, bold=True, midleft=(rect.x + px(48), y))
        left, right = name.right + px(16), min(rect.right, canvas.rect.right - px(SOUND_BUTTON))
        if canvas.measure(self._menu.about, 16) <= right - left:
            canvas.write(self._menu.about, 16, "quiet", midleft=(left, y + px(6)))

    def _heading(self, words: str, rect: Rect) -> None:
        at = rect.x + self._canvas.px(_PADDING), rect.y + self._canvas.px(12)
        self._canvas.write(words, 16, "quiet", True, fit=rect.width, midleft=at)

    def _lead(self, button: Button, rect: Rect) -> None:
        canvas, px = self._canvas, self._canvas.px
        canvas.clickable(rect, button.id, button.id)
        is_focused = button.id == self._menu.focus
        colour, tone = ("accent", "ink") if is_focused else ("raised", "plain")
        draw_box(canvas, rect, 16, "" if is_focused else "faint", 1, colour)
        name = canvas.write(
            button.label, 27, tone, True, center=(rect.centerx + px(14), rect.y + px(24))
        )
        canvas.image.stamp(icon("play", px(22), tone), name.x - px(18), name.centery)
        below = Rect(rect.x + px(12), rect.y + px(42), rect.width - px(24), rect.height - px(50))
        canvas.write_in(below, button.detail, 15, tone, anchor="center")

    def _row(self, row: Sequence[Button], width: int, is_plain: bool, rect: Rect) -> None:
        for place, button in enumerate(row):
            x = rect.x + place * (width + self._canvas.px(self._space))
            face = Rect(x, rect.y, width, rect.height)
            self._canvas.clickable(face, button.id, button.id)
            (self._button if is_plain else self._card)(button, face, button.id == self._menu.focus)

    def _button(self, button: Button, rect: Rect, is_focused: bool) -> None:
        canvas = self._canvas
        colour, tone = ("accent", "ink") if is_focused else ("raised", "plain")
        draw_box(canvas, rect, 12, "", 0, colour)
        fit = rect.width - canvas.px(12)
        canvas.write(button.label, 17, tone, True, fit=fit, center=rect.center)

    def _card(self, button: Button, rect: Rect, is_focused: bool) -> None:
        canvas, px = self._canvas, self._canvas.px
        colour, tone = ("raised", "accent") if is_focused else ("surface", "plain")
        draw_box(canvas, rect, 14, "accent" if is_focused else "", 3, colour)
        x, y = rect.x + px(_PADDING), rect.y + px(_PADDING - 3)
        size = self._picture_size(button, rect.width)
        if button.picture and size[1] and self._with_pictures:
            canvas.image.put(picture(button.picture(), size, colour, canvas.scale), (x, y))
        detail = self._detail(button, rect.width)
        title, step = px(self._title_size * 1.35), px(self._text_size * 1.25)
        if self._has_side_picture(button):
            x, y = x + size[0] + px(_PADDING), rect.centery - (title + len(detail) * step) // 2
        else:
            y += size[1]
        place = Rect(x, y, self._text_width(button, rect.width), title)
        canvas.write_in(place, button.label, self._title_size, tone, True)
        for n, words in enumerate(detail):
            at = x, place.bottom + n * step + step // 2
            canvas.write(words, self._text_size, "quiet", midleft=at)
