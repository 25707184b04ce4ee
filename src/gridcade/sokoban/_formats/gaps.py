"""The text between two boards, and which of them a part of it keeps close to."""

import re
from enum import Enum, auto

from gridcade.sokoban._formats.notes import (
    LABEL,
    MOVES,
    QUOTED,
    Line,
    bare,
    is_remark,
    key_of,
    moves_on_the_line,
)

# Keys that can name a level, in place of a title line.
NAMING_KEYS = ("title", "name", "level", "maze", "puzzle", "stage", "id")
_NUMBERED = re.compile(r"(?i)(?:(?:level|maze|puzzle|stage|no\.?)\s*+)?#?([0-9]{1,9})")
_CREDIT = re.compile(r"(?i)(?:by|copyright)\s|\(c\)|©")


class Side(Enum):
    UNDER = auto()  # The board before it.
    ABOVE = auto()  # The board after it.
    EITHER = auto()


class Gap:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.paragraphs: list[range] = []
        start = 0
        for position, line in enumerate(lines):
            if not line.text:
                if start < position:
                    self.paragraphs.append(range(start, position))
                start = position + 1
        if start < len(lines):
            self.paragraphs.append(range(start, len(lines)))

    def texts(self, paragraph: range) -> list[str]:
        return [line.text for line in self.lines[paragraph.start : paragraph.stop]]

    def side_of(self, paragraph: range) -> Side:
        is_first, is_last = paragraph == self.paragraphs[0], paragraph == self.paragraphs[-1]
        blanks_before, blanks_after = paragraph.start, len(self.lines) - paragraph.stop
        if is_last and (blanks_before > blanks_after or not is_first):
            return Side.ABOVE
        if is_first and (blanks_before == 0 < blanks_after or not is_last):
            return Side.UNDER
        return Side.EITHER

    def named_paragraph(self) -> range | None:
        """The last one that has a naming key."""
        named = (p for p in reversed(self.paragraphs) if any(map(naming_key, self.texts(p))))
        return next(named, None)

    def opening_title(self) -> int | None:
        """The place of the first line, if it could be the title of the board before it."""
        if not self.paragraphs:
            return None
        first, *rest = self.texts(paragraph := self.paragraphs[0])
        if is_remark(first):
            texts = enumerate([first, *rest], paragraph.start)
            return next((n for n, text in texts if is_remark(text) and could_be_title(text)), None)
        is_title = could_be_title(first) and not LABEL.fullmatch(first)
        return 0 if is_title and paragraph.start == 0 and all(map(is_fact, rest)) else None


def could_be_title(text: str) -> bool:
    return bool(bare(text)) and not is_fact(text) and not MOVES.fullmatch(text.strip("`"))


def is_fact(text: str) -> bool:
    """A line about a level that is not its title. "Chapter 2: The Maze" is no such line."""
    if text[0] == QUOTED or moves_on_the_line(text) or _CREDIT.match(bare(text)):
        return True
    pair = key_of(text)
    return pair is not None and not (pair[0][-1].isdigit() and not LABEL.match(pair[0]))


def naming_key(text: str) -> str | None:
    pair = key_of(text)
    return pair[0] if pair and pair[0] in NAMING_KEYS else None


def number_in(text: str) -> int | None:
    """Of a title that is only a number, such as "; 12" or "Level 12"."""
    found = _NUMBERED.fullmatch(bare(text))
    return int(found[1]) if found else None
