"""Laying out a lobby, and the QR code of its link."""

from gridcade._core.language import tr
from gridcade._terminal.canvas import (
    Canvas,
    Rows,
    Style,
    chars,
    columns,
    dot_rows,
    half_blocks,
    ljust,
)
from gridcade._terminal.pages.menus import draw_centred
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import Line, key_line, text_lines, widget_lines
from gridcade._ui.view import Code, Id, Invitation, Lobby, Member, Text, Widget

# Not the theme's: a camera wants dark on light.
_DARK, _LIGHT = "#000000", "#ffffff"
_LEAST_LIST, _USUAL_LIST = 36, 56  # Columns for the members and the buttons.
_GAP = 2


def draw_lobby(canvas: Canvas, theme: Theme, lobby: Lobby) -> None:
    """Draw a lobby, with its QR code at the side if that fits, and its link beneath."""
    link = _link_lines(lobby.link, theme, canvas.width) if canvas.height >= 16 else []
    height = canvas.height - 1 - len(link)
    code = _code_rows(lobby.code, theme, canvas.width - _LEAST_LIST - _GAP - 1, height)
    beside = len(code[0]) + _GAP if code else 0
    width = min(_USUAL_LIST, canvas.width - beside - 2)
    lines = _fitted(_lobby_lines(lobby, theme, width), lobby.focus, height)
    tallest = max(len(code), len(lines))
    left, top = (canvas.width - beside - width) // 2, (height - tallest) // 2
    canvas.put_all(left, top, code)
    for y, line in enumerate(lines, top):
        line.draw(canvas, left + beside + (width - len(line)) // 2, y)
    for y, line in enumerate(link, min(height, top + tallest + 1)):
        line.draw_centred(canvas, y)
    key_line(lobby.hints, theme, canvas.width).draw_centred(canvas, canvas.height - 1)


def draw_invitation(canvas: Canvas, theme: Theme, invitation: Invitation) -> None:
    link = _link_lines(invitation.link, theme, canvas.width)
    room = canvas.width, canvas.height - 1 - len(link)
    # The ascii theme gives way here, as the player has asked for the code.
    code = _code_rows(invitation.code, theme, *room, in_any_theme=True)
    lines = [Line(row) for row in code]
    if not code:
        too_small = Text(tr("This terminal is too small for the QR code."), "bad")
        lines = text_lines(too_small, theme, canvas.width)
    note = text_lines(Text(invitation.note, "quiet"), theme, canvas.width - 2)
    lines = _fitted([*lines, Line(), *link, *note], "", canvas.height - 1)
    draw_centred(canvas, theme, lines, invitation.hints)


def _link_lines(link: str, theme: Theme, width: int) -> list[Line]:
    """The link, wrapped over lines and never cut short."""
    text = theme.text(link, "accent")
    return [Line(text[start : start + width]) for start in range(0, len(text), width)]


def _code_rows(
    code: Code, theme: Theme, width: int, height: int, in_any_theme: bool = False
) -> Rows:
    """The QR code, as large as fits, or no rows if it does not fit."""
    side = len(code)
    if 2 * side <= width and side <= height and theme.coloured:
        return [
            [char for is_dark in row for char in chars("  ", Style(bg=_colour(is_dark)))]
            for row in code
        ]
    has_blocks = theme.has_blocks and (in_any_theme or not theme.ascii)
    if not code or not has_blocks or side > width or side > 2 * height:
        return []
    rows = [*code, [False] * side] if side % 2 else code
    if theme.coloured:
        return half_blocks([list(map(_colour, row)) for row in rows])
    light = [[not is_dark for is_dark in row] for row in rows]  # Text is taken to be light on dark.
    return [chars(row, Style()) for row in dot_rows(light)]


def _colour(is_dark: bool) -> str:
    return _DARK if is_dark else _LIGHT


def _lobby_lines(lobby: Lobby, theme: Theme, width: int) -> list[Line]:
    def block(*widgets: Widget) -> list[Line]:
        return widget_lines(widgets, lobby.focus, theme, width, "ground")

    return [
        Line(theme.cut(theme.text(lobby.title, "accent", bold=True), width)),
        *block(Text(lobby.about, "quiet"))[:2],
        Line(),
        *(_member_line(member, lobby.focus, theme, width) for member in lobby.members),
        Line(),
        *block(lobby.status),
        Line(),
        *block(*lobby.buttons),
    ]


def _member_line(member: Member, focus: Id, theme: Theme, width: int) -> Line:
    is_focused = bool(member.id) and member.id == focus
    bg = "surface" if is_focused else "ground"
    state = f" {member.state.text}  {member.wins}".rstrip() + " "
    text = theme.symbols("▶ " if is_focused else "  ", theme.style("accent", bg))
    text += theme.symbols("● " if member.colour else "  ", Style(member.colour or None, bg))
    room = max(4, width - len(text) - columns(state))
    name = theme.text(ljust(member.name, room), member.colour or "quiet", bg, bold=True)
    text += theme.cut(name, room) + theme.text(state, member.state.tone, bg)
    return Line().add(theme.cut(text, width), member.id, member.id)


def _fitted(lines: list[Line], focus: Id, height: int) -> list[Line]:
    """Drop lines until the rest fit: blank ones first, and then those far from the focus."""
    if len(lines) > height:
        lines = [line for line in lines if line]
    focused = next((n for n, line in enumerate(lines) if line.holds(focus)), 0)
    first = max(0, min(focused + 3 - height, len(lines) - height))
    return lines[first : first + height]
