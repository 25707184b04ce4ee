"""Updates the terminal from one frame to the next by sending only the characters that changed."""

from gridcade._terminal.canvas import Canvas, Char, Style
from gridcade._terminal.ink import PLAIN, pen, switch

_MOST_CHANGES_TO_SORT = 8


class Differ:
    """Remembers what the terminal shows, where its cursor is and which colours are set."""

    def __init__(self, colours: int) -> None:
        self._colours = colours
        self.forget()

    def forget(self) -> None:
        self._rows: list[list[Char]] = []
        self._pen = PLAIN

    def update(self, canvas: Canvas) -> str:
        """The text that turns the last frame into `canvas`."""
        out = []
        if (len(self._rows), self._rows and len(self._rows[0])) != (canvas.height, canvas.width):
            out.append("\x1b[0m\x1b[2J")
            self._rows, self._pen = Canvas(canvas.width, canvas.height, Style()).rows, PLAIN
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
                new = pen(char[1], self._colours)
                out.append(switch(self._pen, new))
                self._pen = new
            out.append(char[0])
            cursor = (x + 1, y)
        return "".join(out)

    def _pen_matches(self, char: Char) -> bool:
        now, wanted = self._pen, pen(char[1], self._colours)
        if char[0] == " " and not char[1].reverse:
            return now[1] == wanted[1] and now[3] == wanted[3]  # Only its background shows.
        return now == wanted
