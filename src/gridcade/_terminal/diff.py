"""Updates the terminal from one frame to the next by sending only the characters that changed.

Their styles become ANSI escape sequences, for terminals with any number of colours.
"""

import colorsys
from functools import cache

from gridcade._core.colours import resolve, rgb, theme_cache
from gridcade._terminal.canvas import Canvas, Char, Rows, Style

_MOST_CHANGES_TO_SORT = 8

TRUECOLOR = 1 << 24
# Named colours are the console's own, which are also the shortest to send.
_NAMED = {"black": 0, "red": 9, "green": 10, "yellow": 11, "blue": 12, "purple": 13, "cyan": 14}
_CUBE = (0, 95, 135, 175, 215, 255)

# The SGR parameters of a style: foreground, background, bold and reverse.
Pen = tuple[str, str, str, str]
_PLAIN: Pen = ("39", "49", "22", "27")


class Differ:
    """Remembers what the terminal shows, where its cursor is and which colours are set."""

    def __init__(self, colours: int) -> None:
        self._colours = colours
        self.forget()

    def forget(self) -> None:
        self._rows: Rows = []
        self._pen = _PLAIN

    def update(self, canvas: Canvas) -> str:
        """The text that turns the last frame into `canvas`."""
        out = []
        if (len(self._rows), self._rows and len(self._rows[0])) != (canvas.height, canvas.width):
            out.append("\x1b[0m\x1b[2J")
            self._rows, self._pen = Canvas(canvas.width, canvas.height, Style()).rows, _PLAIN
        changes = [
            (x, y, new)
            for y, (old_row, row) in enumerate(zip(self._rows, canvas.rows, strict=True))
            if old_row != row
            for x, (old, new) in enumerate(zip(old_row, row, strict=True))
            if old != new and new[0]
        ]
        self._rows = canvas.rows
        if len(changes) <= _MOST_CHANGES_TO_SORT:
            # Whatever needs no change of colour goes first.
            changes.sort(key=lambda change: not self._pen_matches(change[2]))
        cursor = None
        for x, y, char in changes:
            if cursor != (x, y):
                out.append(f"\x1b[{y + 1};{x + 1}H")
            if not self._pen_matches(char):
                new = _pen_for(char[1], self._colours)
                out.append(_change_of_pen(self._pen, new))
                self._pen = new
            out.append(char[0])
            cursor = (x + 1, y)
        return "".join(out)

    def _pen_matches(self, char: Char) -> bool:
        now, wanted = self._pen, _pen_for(char[1], self._colours)
        if char[0] == " " and not char[1].reverse:
            return now[1] == wanted[1] and now[3] == wanted[3]  # Only its background shows.
        return now == wanted


@theme_cache(None)
def _pen_for(style: Style, colours: int) -> Pen:
    return (
        _parameter(style.fg, colours, 30),
        _parameter(style.bg, colours, 40),
        "1" if style.bold else "22",
        "7" if style.reverse else "27",
    )


@cache
def _change_of_pen(old: Pen, new: Pen) -> str:
    return f"\x1b[{';'.join(b for a, b in zip(old, new, strict=True) if a != b)}m"


def _parameter(colour: str | None, colours: int, base: int) -> str:
    if colour is None or colours < 8:
        return str(base + 9)
    colour = resolve(colour)
    if not colour.startswith("#") or colours < 256:
        index = _NAMED.get(colour, _nearest_of_16(colour))
        return str(base + index if index < 8 else base + 52 + index)
    if colours < TRUECOLOR:
        return f"{base + 8};5;{_nearest_of_256(colour)}"
    return f"{base + 8};2;{';'.join(map(str, rgb(colour)))}"


def _nearest_of_16(colour: str) -> int:
    """The closest of the 16 basic colours, by hue. Distance would turn most colours grey."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb(colour)))
    if value < 0.3:
        return 0
    if saturation < 0.3:
        return 8 if value < 0.6 else 7 if value < 0.9 else 15
    hues = ((0.05, 1), (0.2, 3), (0.46, 2), (0.56, 6), (0.72, 4), (0.92, 5), (2, 1))
    dark = next(index for limit, index in hues if hue < limit)
    return dark + 8 if value > 0.8 else dark


def _nearest_of_256(colour: str) -> int:
    wanted = rgb(colour)
    steps = [min(range(6), key=lambda step: abs(_CUBE[step] - channel)) for channel in wanted]
    grey = min(23, max(0, round((sum(wanted) / 3 - 8) / 10)))
    options = {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]: [_CUBE[step] for step in steps],
        232 + grey: [8 + 10 * grey] * 3,
    }
    return min(
        options, key=lambda i: sum((a - b) ** 2 for a, b in zip(options[i], wanted, strict=True))
    )
