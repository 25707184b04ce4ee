"""Laying out a network game's lobby, and the QR code of its link."""

from functools import lru_cache, partial

from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.image import Image, toolkit
from gridcade._pixels.pages.bars import FOOTER, MARGIN, draw_bars, draw_footer
from gridcade._pixels.rect import Pixel, Rect, placed
from gridcade._pixels.scroll import Scroll
from gridcade._pixels.sketch import disc
from gridcade._pixels.widgets import (
    Strip,
    centred,
    column,
    draw_box,
    draw_rows,
    gap,
    height_of,
    line,
    lines,
)
from gridcade._ui.view import Code, Id, Invitation, Lobby, Member, Text

_CODE, _LIST = 370, 570  # The widths of the QR code and of the list of players.
_MEMBER = 34


def draw_lobby(canvas: Canvas, lobby: Lobby, scroll: Scroll) -> None:
    """Draw the lobby: the QR code beside the players and buttons, and the link beneath."""
    if canvas.is_compact:
        _draw_compact_lobby(canvas, lobby, scroll)
        return
    px, middle = canvas.px, canvas.rect.centerx
    width, draw_member = px(_LIST), partial(_member, canvas, lobby.focus)
    rows = [
        line(canvas, canvas.cut(lobby.title, 30, width, True), 30, "plain", True),
        *column(canvas, [Text(lobby.about, "quiet")], "", width)[:2],
        gap(canvas, 6),
        *(Strip(width, px(_MEMBER), partial(draw_member, member)) for member in lobby.members),
        gap(canvas, 6),
        *column(canvas, [lobby.status], "", width),
        gap(canvas, 6),
        *column(canvas, lobby.buttons, lobby.focus, width),
    ]
    link = _link_rows(canvas, lobby.link)
    room = canvas.rect.height - px(FOOTER) - height_of(link)
    if lobby.code:
        _draw_code(canvas, lobby.code, px(_CODE), (middle - (width + px(20)) // 2, room // 2))
        middle += px(_CODE + 20) // 2
    draw_rows(rows, middle, max(0, (room - height_of(rows)) // 2))
    draw_rows(link, canvas.rect.centerx, room)
    draw_footer(canvas, lobby.hints)


def _draw_compact_lobby(canvas: Canvas, lobby: Lobby, scroll: Scroll) -> None:
    """Draw the lobby as one column, with the QR code at its end."""
    px, area = canvas.px, draw_bars(canvas, lobby.title, lobby.hints)
    width, draw_member = (
        min(px(_LIST), area.width - 2 * px(MARGIN)),
        partial(_member, canvas, lobby.focus),
    )
    rows = [
        *lines(canvas, lobby.about, 16, "quiet", width),
        gap(canvas, 6),
        *(Strip(width, px(TAP) + px(4), partial(draw_member, m), (m.id,)) for m in lobby.members),
        *column(canvas, [lobby.status, *lobby.buttons], lobby.focus, width),
        gap(canvas),
    ]
    if lobby.code:
        side = min(width, area.height, px(_CODE))
        rows.append(Strip(side, side, lambda at: _draw_code(canvas, lobby.code, side, at.center)))
    rows += _link_rows(canvas, lobby.link)
    scroll.draw(canvas, centred(rows, area.height), area, lobby.focus)


def draw_invitation(canvas: Canvas, invitation: Invitation) -> None:
    """Draw the QR code as large as fits, so that it can be scanned from across a room."""
    px = canvas.px
    rows = _link_rows(canvas, invitation.link)
    rows += lines(canvas, invitation.note, 16, "quiet", min(px(940), canvas.rect.width - px(24)))
    room = draw_footer(canvas, invitation.hints) - height_of(rows)
    side = min(room, canvas.rect.width) - px(24)
    _draw_code(canvas, invitation.code, side, (canvas.rect.centerx, room // 2))
    draw_rows(rows, canvas.rect.centerx, room)


def _link_rows(canvas: Canvas, link: str) -> list[Strip]:
    return lines(canvas, link, 20, "accent", min(canvas.px(960), canvas.rect.width - canvas.px(24)))


def _draw_code(canvas: Canvas, code: Code, most_pixels: int, centre: Pixel) -> None:
    picture = _code_picture(code, most_pixels)
    canvas.image.put(picture, placed(picture.width, picture.height, center=centre).topleft)


@lru_cache(maxsize=2)
def _code_picture(code: Code, most_pixels: int) -> Image:
    """Return a QR code's image, black on white in any theme, with squares of equal size."""
    side = max(1, most_pixels // len(code))
    picture = toolkit().opaque((side * len(code),) * 2)
    for y, row in enumerate(code):
        for x, is_dark in enumerate(row):
            if not is_dark:
                picture.fill("#ffffff", Rect(x * side, y * side, side, side))
    return picture


def _member(canvas: Canvas, focus: Id, member: Member, rect: Rect) -> None:
    px, y = canvas.px, rect.centery
    face = rect.inflate(0, -px(4))
    if member.id:
        canvas.clickable(face, member.id, member.id)
    draw_box(canvas, face, 8, "accent" if member.id and member.id == focus else "", 2)
    if member.colour:
        canvas.image.stamp(disc(member.colour, px(16)), rect.x + px(20), y)
    canvas.write(member.wins, 16, "quiet", midright=(rect.right - px(14), y))
    words, tone = member.state
    state = canvas.write(words, 16, tone, midright=(rect.right - px(70), y))
    tone, room = member.colour or "quiet", state.x - rect.x - px(50)
    canvas.write(member.name, 17, tone, True, fit=room, midleft=(rect.x + px(38), y))
