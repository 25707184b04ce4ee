"""The colours and characters that the terminal's pages are drawn with."""

from gridcade._terminal.canvas import Char, Style, chars

# Each of our own symbols, and what stands for it in the ascii theme.
_ASCII = str.maketrans("┌┐└┘╔╗╚╝─═│║╌╎█▀▄░◀▶▲▼━●…·", "++++++++--||.:###.<>^v=O~.")


class Theme:
    """What this terminal can show, and the styles and symbols chosen to suit it."""

    def __init__(
        self, *, ascii: bool, colours: int, spells_out: bool = False, has_blocks: bool = True
    ) -> None:
        """Set up a theme. With `spells_out`, boards tell things apart by more than their colour."""
        self.ascii = ascii
        self.spells_out = spells_out
        self.has_blocks = has_blocks  # Whether the terminal has half blocks, used or not.
        self.coloured = colours >= 8
        self.rich = colours >= 256
        # Two square pixels a character, which needs both half blocks and colour.
        self.pixels = self.coloured and not ascii

    def style(self, tone: str, bg: str = "ground", *, bold: bool = False) -> Style:
        return Style(tone, bg, bold)

    def text(
        self, text: str, tone: str = "plain", bg: str = "ground", bold: bool = False
    ) -> list[Char]:
        return chars(text, self.style(tone, bg, bold=bold))

    def symbols(self, text: str, style: Style) -> list[Char]:
        return chars(text.translate(_ASCII) if self.ascii else text, style)

    def pad(self, line: list[Char], width: int, bg: str = "ground") -> list[Char]:
        return line + self.text(" " * (width - len(line)), bg=bg)

    def cut(self, line: list[Char], width: int) -> list[Char]:
        """Shorten `line` to at most `width` columns, ending it with an ellipsis if it was cut."""
        if len(line) <= width:
            return line
        kept = line[: max(0, width - 1)]
        if kept and not line[len(kept)][0]:
            kept.pop()
        return (kept + self.symbols("…", line[0][1]))[: max(0, width)]
