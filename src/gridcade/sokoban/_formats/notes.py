"""The text between boards: keys, remarks and lines of moves."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# Starts each line from inside a comment block, which is a note whatever it looks like.
QUOTED = "\0"

# Markdown may make a key bold, or an item of a list.
_KEY = re.compile(r"(?://)?+[;\s]*+(?:[*-] )?+\**+(\w[\w -]{0,30}+)\**+:(?:\*\*)?+\s*+(.*)")
_KEY_IN_CAPITALS = re.compile(r"(?:;|//)\s*+(AUTHOR|TITLE|COMMENT|COPYRIGHT|DATE)\s++(.*)")
MOVES = re.compile(r"(?=.*[lurdLURD\[])[lurdLURD0-9()\[\]* \t]++\\?")
_LABEL_WORD = r"(?i:(?:best )?(?:solution|save ?game|snapshot))"
_ON_ONE_LINE = re.compile(
    rf"(?://)?+[;\s]*+(?:[*-] )?+\**+({_LABEL_WORD}.{{0,200}}?)"
    r"\**+:(?:\*\*)?+\s*+`*+([^:`]++)`*+"
)
LABEL = re.compile(r"(?i)(best )?(solution|save|snapshot)[^:(]*+(\(.*\))?:?")
_HEADING = re.compile(r"#{1,6} ")


class Line(NamedTuple):
    at: int  # Its place in the file, from 0.
    text: str


def is_remark(text: str) -> bool:
    return text.startswith((";", "//"))


def key_of(text: str) -> tuple[str, str] | None:
    """The key, in lower case, and the value of a line such as "Author: Ann"."""
    pair = _KEY.fullmatch(text) if ":" in text else None
    pair = pair or (_KEY_IN_CAPITALS.fullmatch(text) if is_remark(text) else None)
    return (pair[1].lower(), pair[2]) if pair else None


def value_of(notes: Iterable[str], key: str) -> str | None:
    pairs = filter(None, map(key_of, notes))
    return next((value for name, value in pairs if name == key), None)


def has_title_key(lines: Iterable[Line]) -> bool:
    return value_of((line.text for line in lines), "title") is not None


def take_value(lines: list[Line], key: str) -> Line | None:
    """Remove the first `key: value` line, and return it with only its value."""
    for position, line in enumerate(lines):
        if (pair := key_of(line.text)) and pair[0] == key:
            del lines[position]
            return Line(line.at, pair[1])
    return None


def bare(text: str) -> str:
    """A title without the marks of a comment or a heading, and without its quotes."""
    if text.startswith("//"):
        title = text.lstrip("/ \t")
    elif text.startswith("#") and _HEADING.match(text):
        title = text.lstrip("#").lstrip(" ")
        if title.rstrip("#").endswith(" "):
            title = title.rstrip("#").rstrip()
    else:
        title = text.lstrip("; ")
    if len(title) > 2 and title[0] == title[-1] and title[0] in "'\"":
        title = title[1:-1]
    return title if title.isalnum() or any(map(str.isalnum, title)) else ""


def moves_on_the_line(text: str) -> tuple[str, str] | None:
    """The label and the moves of a line such as "Solution: rRR"."""
    found = _ON_ONE_LINE.fullmatch(text) if ":" in text else None
    return (found[1], found[2]) if found and MOVES.fullmatch(found[2]) else None


def join(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines).replace(QUOTED, "").strip()
