"""The text between boards: keys, notes and blocks of moves."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gridcade.sokoban._level import Snapshot

# Starts each line from inside a comment block, which is a note whatever it looks like.
QUOTED = "\0"

# Markdown may make a key bold, or an item of a list.
_KEY = re.compile(r"[;\s]*+(?:[*-] )?+\**+(\w[\w -]{0,30}+)\**+:(?:\*\*)?+\s*+(.*)")
_KEY_IN_CAPITALS = re.compile(r";\s*+(AUTHOR|TITLE|COMMENT|COPYRIGHT|DATE)\s++(.*)")
MOVES = re.compile(r"(?=.*[lurdLURD\[])[lurdLURD0-9()\[\]* \t]++\\?")
_MORE_MOVES = re.compile(r"[lurdLURD0-9()\[\]* \t]++\\?")
_LABEL_WORD = r"(?i:(?:best )?(?:solution|save ?game|snapshot))"
_ON_ONE_LINE = re.compile(
    rf"[;\s]*+(?:[*-] )?+\**+({_LABEL_WORD}.{{0,200}}?)\**+:(?:\*\*)?+\s*+`*+([^:`]++)`*+"
)
LABEL = re.compile(r"(?i)(best )?(solution|save|snapshot)[^:(]*+(\(.*\))?:?")
_MARKS = re.compile(r"^(?:[; ]++|#{1,6} ++)")


class Line(NamedTuple):
    at: int  # Its place in the file, from 0.
    text: str


def key_of(text: str) -> tuple[str, str] | None:
    """The key, in lower case, and the value of a line such as "Author: Ann"."""
    pair = _KEY.fullmatch(text) if ":" in text else None
    pair = pair or (_KEY_IN_CAPITALS.fullmatch(text) if text[:1] == ";" else None)
    return (pair[1].lower(), pair[2]) if pair else None


def value_of(notes: Iterable[str], key: str) -> str | None:
    pairs = filter(None, map(key_of, notes))
    return next((value for name, value in pairs if name == key), None)


def take_value(lines: list[Line], key: str) -> Line | None:
    """Remove the first `key: value` line, and return it with only its value."""
    for position, line in enumerate(lines):
        if (pair := key_of(line.text)) and pair[0] == key:
            del lines[position]
            return Line(line.at, pair[1])
    return None


def bare(text: str) -> str:
    """A title without the marks of a comment or a heading, and without its quotes."""
    title = _MARKS.sub("", text)
    if len(title) > 2 and title[0] == title[-1] and title[0] in "'\"":
        title = title[1:-1]
    return title if title.isalnum() or any(map(str.isalnum, title)) else ""


def moves_on_the_line(text: str) -> tuple[str, str] | None:
    """The label and the moves of a line such as "Solution: rRR"."""
    found = _ON_ONE_LINE.fullmatch(text) if ":" in text else None
    return (found[1], found[2]) if found and MOVES.fullmatch(found[2]) else None


def take_snapshots(lines: list[Line]) -> tuple[tuple[Snapshot, ...], list[Line]]:
    """Remove each block of moves, with its title and the notes that follow it.

    Returns them, and each line's moves.
    """
    notes: list[Line] = []
    found: list[tuple[str, list[Line], list[Line]]] = []
    current, in_moves = notes, False
    for line in lines:
        if in_moves and _MORE_MOVES.fullmatch(line.text):
            found[-1][1].append(line)
        elif labelled := moves_on_the_line(line.text):
            found.append((labelled[0], [Line(line.at, labelled[1])], current := []))
        elif MOVES.fullmatch(text := line.text.strip("`")):
            found.append((_take_label(current), [Line(line.at, text)], current := []))
        else:
            current.append(line)
            in_moves = False
            continue
        in_moves = True
    lines[:] = notes
    # Joined before they are expanded, since a count can be broken across two lines.
    snapshots = (
        Snapshot(re.sub(r"[\s\\]", "", "".join(line.text for line in moves)), title, join(after))
        for title, moves, after in found
    )
    return tuple(snapshots), [line for _, moves, _ in found for line in moves]


def _take_label(lines: list[Line]) -> str:
    while lines and not lines[-1].text:
        lines.pop()
    text = lines[-1].text if lines else ""
    if LABEL.fullmatch(text):
        return lines.pop().text.removesuffix(":").strip()
    stands_alone = len(lines) < 2 or not lines[-2].text or text[:1] in ";'"
    if stands_alone and bare(text) and text[0] != QUOTED and not key_of(text):
        return bare(lines.pop().text)
    return ""


def join(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines).replace(QUOTED, "").strip()
