"""Finding boards among lines of text, and putting them into standard XSB."""

import re
import textwrap
from collections.abc import Iterator

# A row starts with a wall or a box on a goal.
_ROW = re.compile(r"[ \t_-]*[#*B][#@+$*.pPbBmMoOxX \t_-]*")
_EMPTY_ROW = re.compile(r"[ \t]*[_-][ \t_-]*")
# Walled at both ends: a row with a mistyped character, if it touches a board.
_SPOILT_ROW = re.compile(r"[ \t_-]*#.*#[ \t_-]*")
_WORD = re.compile(r"[^\W_]{3}")
_XSB = str.maketrans("\t-_pmPMbBo", "   @@++$*.")
_PXO = str.maketrans("\t-_PXOpxo", "   @$.@$.")


def find_boards(lines: list[str]) -> Iterator[tuple[int, int]]:
    """The start and end of each board in `lines`."""
    start = 0
    while start < len(lines):
        end = start + 1
        if _is_row(lines[start]):
            for index in range(end, len(lines)):
                line = lines[index]
                if _is_row(line):
                    end = index + 1
                elif not (_EMPTY_ROW.fullmatch(line) or _is_spoilt(line)):
                    break
            if end - start >= 3 and any("#" in line for line in lines[start:end]):
                yield start, end
        start = end


def standard_rows(lines: list[str]) -> tuple[str, ...]:
    """A board's rows in XSB. The alphabets clash, so one is chosen for the whole board."""
    text = "\n".join(lines)
    is_pxo = not any(char in text for char in "@+$*.") and any(char in text for char in "XOx")
    return tuple(textwrap.dedent(text.translate(_PXO if is_pxo else _XSB)).split("\n"))


def _is_row(line: str) -> bool:
    return _ROW.fullmatch(line) is not None and ("#" in line or "*" in line)


def _is_spoilt(line: str) -> bool:
    return _SPOILT_ROW.fullmatch(line) is not None and not _WORD.search(line)
