"""Laying out menus, title pages and dialogs."""

from collections.abc import Sequence

from gridcade._core.geometry import Point
from gridcade._terminal.canvas import Canvas, Rows, Style, chars, columns, dot_rows, ljust
from gridcade._terminal.painting import painter_for
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import Line, key_line, text_lines, widget_lines
from gridcade._ui.view import Button, Cover, Dialog, Hint, Menu, Shelf, Text

_TEXT_WIDTH = 66
_MENU_WIDTH, _LEAST_CARD, _PICTURE_ROWS = 84, 20, 5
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


def draw_menu(canvas: Canvas, theme: Theme, menu: Menu) -> None:
    """Draw the fullest form of a menu that fits. The last form is a list, which scrolls."""
    room, width = canvas.height - 1, min(_MENU_WIDTH, canvas.width)
    for is_list in (False, True):
        blocks = [[_lead_line(theme, menu, menu.lead, width)]] if menu.lead else []
        blocks += [_shelf_lines(theme, menu, shelf, width, is_list) for shelf in menu.shelves]
        # The title needs one row.
        if (spare := room - 1 - sum(map(len, blocks))) >= 0:
            break
    gap = [Line()] if spare >= len(blocks) else []
    lines = [line for block in blocks for line in (*gap, *block)]
    top = _heading(menu.title, "good", theme, canvas.width, room - len(lines) - 1)
    if len(top) + len(lines) < room:
        top.append(Line(theme.cut(theme.text(menu.about, "quiet"), canvas.width)))
    lines = top + lines
    focused = next(n for n, line in enumerate(lines) if line.holds(menu.focus))
    draw_centred(canvas, theme, lines[max(0, focused + 2 - room) :], menu.hints)


def _lead_line(theme: Theme, menu: Menu, lead: Button, width: int) -> Line:
    is_focused = lead.id == menu.focus
    style = Style("accent" if is_focused else "good", "ground", bold=True, reverse=is_focused)
    text = chars(f"[ {lead.label} ]", style) + theme.text(f"  {lead.detail}")
    return Line().add(theme.cut(text, width), lead.id, lead.id)


def _shelf_lines(theme: Theme, menu: Menu, shelf: Shelf, width: int, is_list: bool) -> list[Line]:
    """Lay out a shelf as cards or buttons side by side, or else one under another."""
    buttons = shelf.buttons
    lines = [Line(theme.text(shelf.heading, "quiet", bold=True))] if shelf.heading else []
    if not buttons[0].detail:
        most = (width + 2) // (max(columns(button.label) for button in buttons) + 6)
        for row in menu.shape.fit(shelf, most):
            lines += widget_lines(row, menu.focus, theme, width, "ground")
    elif buttons[0].picture and not is_list and width // len(buttons) >= _LEAST_CARD:
        menu.shape.fit(shelf, len(buttons))
        lines += _card_lines(theme, menu, buttons, width // len(buttons))
    else:
        menu.shape.fit(shelf, 1)
        lines += [_list_line(theme, menu, button, width) for button in buttons]
    return lines


def _list_line(theme: Theme, menu: Menu, button: Button, width: int) -> Line:
    listed = [each for shelf in menu.shelves for each in shelf.buttons if each.detail]
    names = max(columns(each.label) for each in listed) + 2
    width = min(width, names + max(columns(each.detail) for each in listed) + 4)
    is_focused = button.id == menu.focus
    tone, bg = ("accent", "surface") if is_focused else ("plain", "ground")
    text = theme.symbols(" ▶ " if is_focused else "   ", theme.style(tone, bg))
    text += theme.text(ljust(button.label, names), tone, bg, bold=True)
    text += theme.text(button.detail, "plain" if is_focused else "quiet", bg)
    return Line().add(theme.cut(theme.pad(text, width, bg), width), button.id, button.id)


def _card_lines(theme: Theme, menu: Menu, buttons: Sequence[Button], width: int) -> list[Line]:
    """Lay out cards side by side. At home they have frames, as pictures would slow the start."""
    inner = width - (4 if menu.is_home else 2)
    details = [text_lines(Text(button.detail, "quiet"), theme, inner) for button in buttons]
    cards = []
    for button, detail in zip(buttons, details, strict=True):
        is_focused = button.id == menu.focus
        style = theme.style("accent" if is_focused else "plain", bold=True)
        name = theme.symbols("▶ " if is_focused else "", style) + chars(button.label, style)
        rows = [theme.cut(name, inner), *(line.chars for line in detail)]
        if menu.is_home:
            edge = theme.style("accent" if is_focused else "faint")
            frame = _box(theme, width - 1, max(map(len, details)) + 3, edge)
            for y, row in enumerate(rows, 1):
                x = (width - 1 - len(row)) // 2
                frame[y][x : x + len(row)] = row
            rows = frame
        elif button.picture:
            painter = painter_for(button.picture())
            rows = painter.paint_banner(theme, inner, _PICTURE_ROWS).rows + rows
        cards.append(rows)
    lines = [Line() for _ in range(max(map(len, cards)))]
    for button, rows in zip(buttons, cards, strict=True):
        for line, row in zip(lines, rows + [[]] * len(lines), strict=False):
            centred = theme.text(" " * ((width - len(row)) // 2)) + row
            line.add(theme.pad(centred, width), button.id, button.id)
    return lines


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
