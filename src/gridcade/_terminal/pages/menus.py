"""Laying out the home screen, title pages and dialogs."""

from gridcade._core.geometry import Point
from gridcade._terminal.canvas import Canvas, Rows, Style, chars, columns, dot_rows, ljust
from gridcade._terminal.painting import painter_for
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import Line, key_line, text_lines, widget_lines
from gridcade._ui.view import Cover, Dialog, Hint, Home, Text

_TEXT_WIDTH = 66
# Five rows a letter, as hexadecimal bit masks with the leftmost pixel highest.
_LETTERS = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ ",
        """
        0e111f1111 1e111e111e 0f1010100f 1e1111111e 1f101e101f 1f101e1010 0f1013110f 11111f1111
        0702020207 010101110e 11121c1211 101010101f 111b151111 1119151311 0e1111110e 1e111e1010
        0e1111120d 1e111e1211 0f100e011e 1f04040404 111111110e 1111110a04 1111151b11 110a040a11
        110a040404 1f0204081f 0000000000
        """.split(),  # noqa: SIM905 - a table
        strict=True,
    )
)


def draw_home(canvas: Canvas, theme: Theme, home: Home) -> None:
    buttons = [button for _, group in home.groups for button in group]
    names = max(columns(button.label) for button in buttons) + 2
    width = min(canvas.width, names + max(columns(button.detail) for button in buttons) + 4)
    is_roomy = canvas.height >= len(buttons) + 2 * len(home.groups) + 7
    has_headings = canvas.height >= len(buttons) + len(home.groups) + 8
    # Where the headings do not fit, blank lines still set the groups apart.
    has_gaps = is_roomy or (
        not has_headings and canvas.height >= len(buttons) + len(home.groups) + 2
    )
    menu: list[Line] = []
    focused = 0
    for name, group in home.groups:
        if has_gaps or not menu:
            menu.append(Line())
        if name and has_headings:
            menu.append(Line(theme.text(ljust(f" {name.upper()}", width), "faint", bold=True)))
        for button in group:
            if button.id == home.focus:
                focused, bg = len(menu), "surface"
                text = theme.symbols(" ▶ ", theme.style("accent", bg))
                text += theme.text(ljust(button.label, names), "accent", bg, bold=True)
                text += theme.text(button.detail, "plain", bg)
            else:
                bg = "ground"
                text = theme.text("   " + ljust(button.label, names), bold=True)
                text += theme.text(button.detail, "quiet")
            text = theme.cut(theme.pad(text, width, bg), width)
            menu.append(Line().add(text, button.id, button.id))
    room = canvas.height - 1
    menu = menu[max(0, focused + 2 - room) :]
    top = _heading("gridcade", "good", theme, canvas.width, room - len(menu) - 2)
    if len(top) + len(menu) + 2 <= room:
        if len(top) > 1:
            top += [Line(), Line(theme.text(f"gridcade: {home.tagline}", "quiet"))]
        else:
            top.append(Line(theme.text(home.tagline, "quiet")))
    draw_centred(canvas, theme, top + menu, home.hints)


def draw_cover(canvas: Canvas, theme: Theme, cover: Cover) -> None:
    width = min(_TEXT_WIDTH, canvas.width - 2)
    body = widget_lines(cover.widgets, cover.focus, theme, width, "ground", canvas.width - 2)
    room = canvas.height - 2 - len(body)
    lines = _heading(cover.title, cover.tone, theme, canvas.width, room)
    picture = painter_for(cover.picture).paint_banner(theme, canvas.width, canvas.height)
    if len(lines) + picture.height <= room:
        lines += map(Line, picture.rows)
    if len(lines) <= room:
        lines.append(Line())
    draw_centred(canvas, theme, (lines + body)[-(canvas.height - 1) :], cover.hints)


def draw_dialog(canvas: Canvas, theme: Theme, dialog: Dialog, avoid: Point | None) -> None:
    """Draw a dialog in the middle, or else above or below the point to `avoid`."""
    canvas.regions.clear()
    if not dialog.title:
        return
    room = min(_TEXT_WIDTH - 10, canvas.width - 4)
    lines = widget_lines(dialog.widgets, dialog.focus, theme, room, "surface", canvas.width - 6)
    if dialog.hints:
        lines += [Line(), key_line(dialog.hints, theme, room, "surface")]
    lines = [Line(), *lines] if dialog.hints else [Line(), *lines, Line()]
    if len(lines) + 2 > canvas.height:
        lines = [line for line in lines if line][-(canvas.height - 2) :]
    tone = "accent" if dialog.tone == "plain" else dialog.tone
    title = theme.text(f" {dialog.title} ", tone, "surface", bold=True)
    title = theme.cut(title, max(room, canvas.width - 6))
    width = min(canvas.width, max(28, len(title), *map(len, lines)) + 6)
    height = len(lines) + 2
    x, y = (canvas.width - width) // 2, (canvas.height - height) // 2
    if avoid and x - 6 <= avoid.x < x + width + 6 and y - 1 <= avoid.y <= y + height:
        clear = [
            top for top in (avoid.y + 2, avoid.y - height - 2) if 0 < top < canvas.height - height
        ]
        y = min(clear, key=lambda top: abs(top - y), default=y)
    canvas.put_all(x, y, _box(theme, width, height, theme.style(tone, "surface")))
    canvas.put(x + (width - len(title)) // 2, y, title)
    for offset, line in enumerate(lines, 1):
        line.draw(canvas, x + (width - len(line)) // 2, y + offset)


def notice_rows(theme: Theme, notice: str, width: int) -> Rows:
    lines = text_lines(Text(notice, "accent"), theme, width - 2, "surface")
    blank = theme.text(" " * width, bg="surface")
    return [(blank[:1] + line.chars + blank)[:width] for line in lines]


def _box(theme: Theme, width: int, height: int, style: Style) -> Rows:
    edge, inside = "─" * (width - 2), " " * (width - 2)
    rows = [f"┌{edge}┐", *[f"│{inside}│"] * (height - 2), f"└{edge}┘"]
    return [theme.symbols(row, style) for row in rows]


def _heading(text: str, colour: str, theme: Theme, width: int, room: int) -> list[Line]:
    """A page's title, in big letters where there is room."""
    style = Style(colour, "ground")
    rows = [] if theme.ascii else _big_text(text, style)
    if rows and len(rows[0]) <= width and room >= len(rows):
        return [Line(row) for row in rows]
    return [Line(theme.cut(chars(text, style._replace(bold=True)), width))]


def _big_text(text: str, style: Style) -> Rows:
    """Draw `text` in letters three rows high. Returns no rows if the font lacks a character."""
    if not set(text.upper()) <= set(_LETTERS):
        return []
    rows = [""] * 6
    for letter in text.upper():
        masks = bytes.fromhex(_LETTERS[letter]) + b"\0"
        width = max(3, *(mask.bit_length() for mask in masks))
        rows = [f"{row}{mask:0{width}b}0" for row, mask in zip(rows, masks, strict=True)]
    dots = [[bit == "1" for bit in row[:-1]] for row in rows]
    return [chars(row, style) for row in dot_rows(dots)]


def draw_centred(canvas: Canvas, theme: Theme, lines: list[Line], hints: tuple[Hint, ...]) -> None:
    top = max(0, (canvas.height - 1 - len(lines)) // 2)
    for y, line in enumerate(lines[: canvas.height - 1], top):
        line.draw_centred(canvas, y)
    key_line(hints, theme, canvas.width).draw_centred(canvas, canvas.height - 1)
