"""Laying out the home screen, title pages and dialogs."""

import math
from collections.abc import Sequence

from pygame import Rect, Surface

from gridcade._app.boards import SnakeBoard
from gridcade._app.view import Button, Cover, Dialog, Hint, Home, Text
from gridcade._core.colours import is_light
from gridcade._window.effects import ease_out
from gridcade._window.icons import app_icon
from gridcade._window.painters import picture
from gridcade._window.sketch import plate, stamp
from gridcade._window.stage import Stage
from gridcade._window.widgets import Row, column, draw_rows, gap, hint_row, line

FOOTER = 46
_COLUMNS = 4
_OPENING_TIME = 0.16


def draw_home(stage: Stage, home: Home) -> None:
    px = stage.px
    cards = [(name, button) for name, group in home.groups for button in group if button.picture]
    others = [button for _, group in home.groups for button in group if not button.picture]
    space, size = px(14), (px(228), px(208))
    rows = math.ceil(len(cards) / _COLUMNS)
    height = px(150) + rows * (size[1] + space)
    top = (stage.rect.height - px(FOOTER) - height) // 2 + px(8)
    words = stage.measure("gridcade", 46, True) + px(16) + stage.measure(home.tagline, 18)
    left = stage.rect.centerx - (words + px(76)) // 2
    span = _COLUMNS * (size[0] + space) - space
    if others[0].id == "continue":
        left, last = stage.rect.centerx - span // 2, others.pop(0)
        rect = Rect(0, top + px(16), min(px(470), span - words - px(100)), px(44))
        label = f"{last.label}: {last.detail}"
        _button(stage, rect.move_to(right=left + span), last.id, label, home.focus)
    stamp(stage.surface, app_icon(px(64)), left + px(32), top + px(38))
    name = stage.write("gridcade", 46, bold=True, midleft=(left + px(76), top + px(36)))
    stage.write(home.tagline, 18, "quiet", midleft=(name.right + px(16), top + px(45)))
    for n, (group, button) in enumerate(cards):
        row, place = divmod(n, _COLUMNS)
        abreast = min(_COLUMNS, len(cards) - row * _COLUMNS)
        x = stage.rect.centerx + round((place - abreast / 2) * (size[0] + space)) + space // 2
        rect = Rect((x, top + px(92) + row * (size[1] + space)), size)
        _card(stage, rect, group, button, button.id == home.focus)
    widths = [stage.measure(button.label, 17, True) for button in others]
    spare = (span + space - sum(widths)) / len(others)
    y, start = top + px(92) + rows * (size[1] + space), stage.rect.centerx - span / 2
    for button, width in zip(others, widths, strict=True):
        rect = Rect(round(start), y, round(width + spare - space), px(44))
        _button(stage, rect, button.id, button.label, home.focus)
        start += width + spare
    draw_footer(stage, home.hints)


def _button(stage: Stage, rect: Rect, id: str, label: str, focus: str) -> None:
    stage.clickable(rect, id, id)
    plate(stage.surface, "accent" if id == focus else "raised", rect, stage.px(12))
    label = stage.cut(label, 17, rect.width - stage.px(12), True)
    stage.write(label, 17, "ink" if id == focus else "plain", True, center=rect.center)


def draw_notice(stage: Stage, notice: str) -> None:
    rows = column(stage, [Text(notice)], "", stage.px(820))
    size = max(row.width for row in rows), sum(row.height for row in rows)
    box = Rect((0, 0), size).inflate(stage.px(36), stage.px(20))
    box.midtop = stage.rect.centerx, stage.px(8)
    plate(stage.surface, "accent", box.inflate(2 * stage.px(2), 2 * stage.px(2)), stage.px(14))
    plate(stage.surface, "surface", box, stage.px(12))
    draw_rows(rows, box.centerx, box.y + stage.px(10))


def _card(stage: Stage, rect: Rect, group: str, button: Button, focused: bool) -> None:
    px = stage.px
    stage.clickable(rect, button.id, button.id)
    if focused:
        plate(stage.surface, "accent", rect.inflate(2 * px(3), 2 * px(3)), px(17))
    colour = "raised" if focused else "surface"
    plate(stage.surface, colour, rect, px(14))
    inner = rect.inflate(-px(24), -px(24))
    if button.picture:
        image = picture(button.picture(), (inner.width, px(104)), colour, stage.scale)
        stage.surface.blit(image, inner)
    y = inner.y + px(121)
    stage.write(button.label, 21, "accent" if focused else "plain", True, midleft=(inner.x, y))
    stage.write(group.upper(), 11, "quiet", True, midright=(inner.right, y + px(2)))
    for n, words in enumerate(stage.wrap(button.detail, 14, inner.width)[:3]):
        stage.write(words, 14, "quiet", midleft=(inner.x, y + px(22 + 17 * n)))


def draw_cover(stage: Stage, cover: Cover) -> None:
    px, tone = stage.px, "plain"
    if isinstance(cover.picture, SnakeBoard) and is_light(cover.picture.look.snake_colour):
        tone = cover.picture.look.snake_colour
    body = column(stage, cover.widgets, cover.focus, px(720))
    title = line(stage, stage.cut(cover.title, 56, px(800), True), 56, tone, True)
    room = stage.rect.height - px(FOOTER)
    spare = room - title.height - sum(row.height for row in body) - px(56)
    size = px(760), max(px(60), min(px(240), spare))
    image = picture(cover.picture, size, "ground", stage.scale)
    banner = Row(*size, lambda rect: stage.surface.blit(image, rect))
    rows = [title, gap(stage, 6), banner, gap(stage, 18), *body]
    draw_rows(rows, stage.rect.centerx, (room - sum(row.height for row in rows)) // 2)
    draw_footer(stage, cover.hints)


def draw_footer(stage: Stage, hints: Sequence[Hint]) -> None:
    row = hint_row(stage, hints, stage.rect.width - stage.px(20))
    draw_rows([row], stage.rect.centerx, stage.rect.bottom - stage.px(FOOTER - 6))


def draw_dialog(
    stage: Stage, dialog: Dialog, age: float, avoid: Rect | None, veil: Surface
) -> None:
    """In the middle, or above or below the place to `avoid`. It rises into place as it opens."""
    px = stage.px
    opened = 1.0 if stage.is_calm else ease_out(age / _OPENING_TIME)
    stage.moving |= opened < 1
    veil.set_alpha(round(opened * (130 if dialog.tone == "plain" else 50)))
    stage.surface.blit(veil, (0, 0))
    tone = "plain" if dialog.tone == "plain" else dialog.tone
    rows = [line(stage, stage.cut(dialog.title, 30, px(540), True), 30, tone, True), gap(stage, 8)]
    rows += column(stage, dialog.widgets, dialog.focus, px(540))
    if dialog.hints:
        rows += [gap(stage), hint_row(stage, dialog.hints, px(540))]
    width = max(px(280), *(row.width for row in rows)) + px(64)
    box = Rect(0, 0, width, sum(row.height for row in rows) + px(44)).move_to(
        center=stage.rect.center
    )
    if avoid and box.colliderect(avoid):
        places = [box.move_to(top=avoid.bottom), box.move_to(bottom=avoid.top)]
        places += [box.move_to(left=avoid.right), box.move_to(right=avoid.left)]
        room = stage.rect.inflate(-2 * px(FOOTER), -2 * px(FOOTER))
        box = next((place for place in places if room.contains(place)), box)
    box.y += round(px(14) * (1 - opened))
    plate(stage.surface, "raised", box.inflate(2 * px(2), 2 * px(2)), px(20))
    plate(stage.surface, "surface", box, px(18))
    draw_rows(rows, box.centerx, box.y + px(20))
