"""Laying out a lobby, and the QR code of its link."""

from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from gridcade._ui.view import Code, Id, Invitation, Lobby, Member, Text
from gridcade._window.canvas import Canvas
from gridcade._window.menus import FOOTER, draw_footer
from gridcade._window.sketch import disc, plate, stamp
from gridcade._window.widgets import Strip, column, draw_rows, gap, line

_CODE, _LIST = 370, 570  # Their widths.
_MEMBER = 34


def draw_lobby(canvas: Canvas, lobby: Lobby) -> None:
    """The code is beside the rest, and the link is beneath them."""
    px, middle = canvas.px, canvas.rect.centerx
    width = px(_LIST)
    rows = [
        line(canvas, canvas.cut(lobby.title, 30, width, True), 30, "plain", True),
        *column(canvas, [Text(lobby.about, "quiet")], "", width)[:2],
        gap(canvas, 6),
        *(
            Strip(width, px(_MEMBER), partial(_member, canvas, m, lobby.focus))
            for m in lobby.members
        ),
        gap(canvas, 6),
        *column(canvas, [lobby.status], "", width),
        gap(canvas, 6),
        *column(canvas, lobby.buttons, lobby.focus, width),
    ]
    link = _link_rows(canvas, lobby.link)
    room = canvas.rect.height - px(FOOTER) - _height(link)
    if lobby.code:
        picture = _code_picture(lobby.code, px(_CODE))
        centre = middle - (width + px(20)) // 2, room // 2
        canvas.surface.blit(picture, picture.get_rect(center=centre))
        middle += px(_CODE + 20) // 2
    draw_rows(rows, middle, max(0, (room - _height(rows)) // 2))
    draw_rows(link, canvas.rect.centerx, room)
    draw_footer(canvas, lobby.hints)


def draw_invitation(canvas: Canvas, invitation: Invitation) -> None:
    """The code has all the room that is left, to be read from across a room."""
    px = canvas.px
    rows = _link_rows(canvas, invitation.link)
    rows += column(canvas, [Text(invitation.note, "quiet")], "", px(940))
    room = canvas.rect.height - px(FOOTER) - _height(rows)
    picture = _code_picture(invitation.code, min(room, canvas.rect.width) - px(24))
    canvas.surface.blit(picture, picture.get_rect(center=(canvas.rect.centerx, room // 2)))
    draw_rows(rows, canvas.rect.centerx, room)
    draw_footer(canvas, invitation.hints)


def _height(rows: list[Strip]) -> int:
    return sum(row.height for row in rows)


def _link_rows(canvas: Canvas, link: str) -> list[Strip]:
    parts = canvas.wrap(link, 20, canvas.px(960)) if link else ()
    return [line(canvas, part, 20, "accent") for part in parts]


@lru_cache(maxsize=2)
def _code_picture(code: Code, most_pixels: int) -> Surface:
    """Dark on light in any theme, with the same whole number of pixels for every module."""
    picture = Surface((len(code), len(code)))
    for y, row in enumerate(code):
        for x, is_dark in enumerate(row):
            picture.set_at((x, y), "black" if is_dark else "white")
    return pygame.transform.scale_by(picture, max(1, most_pixels // len(code)))


def _member(canvas: Canvas, member: Member, focus: Id, rect: Rect) -> None:
    px, y = canvas.px, rect.centery
    face = rect.inflate(0, -px(4))
    if member.id:
        canvas.clickable(face, member.id, member.id)
        if member.id == focus:
            plate(canvas.surface, "accent", face.inflate(2 * px(2), 2 * px(2)), px(10))
    plate(canvas.surface, "surface", face, px(8))
    if member.colour:
        stamp(canvas.surface, disc(member.colour, px(16)), rect.x + px(20), y)
    canvas.write(member.wins, 16, "quiet", midright=(rect.right - px(14), y))
    words, tone = member.state
    state = canvas.write(words, 16, tone, midright=(rect.right - px(70), y))
    name = canvas.cut(member.name, 17, state.left - rect.x - px(50), True)
    canvas.write(name, 17, member.colour or "quiet", True, midleft=(rect.x + px(38), y))
