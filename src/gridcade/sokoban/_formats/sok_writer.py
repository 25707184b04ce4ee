"""Writing SOK that reads back the same, here and in other programs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from gridcade._core.errors import GridcadeError
from gridcade._core.files import split_lines
from gridcade.sokoban._formats.boards import MAYBE_ROW
from gridcade.sokoban._formats.notes import KEY, MOVES, bare
from gridcade.sokoban._level import Collection, Level, Snapshot
from gridcade.sokoban._moves import MAX_MOVES
from gridcade.sokoban._runs import expand

_WIDTH = 70
# Keys that a reader would take for more than a note.
_MEANINGFUL = re.compile(
    r"(?i)title|author|collection|(best )?(solution|save|snapshot)|level|maze|puzzle|stage"
)


def write_sok(collection: Collection) -> str:
    lines = [*_key("Collection", collection.title), *_key("Author", collection.author)]
    lines += _notes(collection.notes)
    for level in collection:
        lines += _level(level)
    return "\n".join(lines).lstrip("\n") + "\n"


def _level(level: Level) -> Iterator[str]:
    title = _one_line(level.title)
    yield from ["", title, ""] if _can_stand_alone(title) else [""]
    # A blank row would end the board.
    yield from (row or "-" for row in level.rows)
    yield from [] if _can_stand_alone(title) else _key("Title", title)
    yield from _key("Author", level.author)
    yield from _notes(level.notes)
    for snapshot in level.snapshots:
        yield from _snapshot(snapshot)


def _snapshot(snapshot: Snapshot) -> Iterator[str]:
    moves, title, notes = snapshot.moves, _one_line(snapshot.title), snapshot.notes
    with suppress(GridcadeError):  # What cannot be expanded is kept as it came.
        moves = expand(moves, MAX_MOVES) or moves
    if title and not _can_stand_alone(title):
        title, notes = "", f"{title}\n{notes}"
    yield from ["", title] if title else [""]
    yield from (moves[start : start + _WIDTH] for start in range(0, len(moves), _WIDTH))
    yield from _notes(notes)


def _notes(notes: str) -> Iterator[str]:
    """All but plain keys go in a comment block, where nothing is taken for a title or a board."""
    lines = split_lines(notes.strip()) if notes.strip() else []
    for is_key, group in groupby(lines, key=_is_plain_key):
        run = list(group)
        yield from run if is_key else ["Comment:", *run, "Comment-End:"]


def _is_plain_key(line: str) -> bool:
    pair = KEY.fullmatch(line)
    return pair is not None and line[0].isalnum() and not _MEANINGFUL.match(pair[1])


def _can_stand_alone(title: str) -> bool:
    looks_like_more = MOVES.fullmatch(title) or (
        re.fullmatch(MAYBE_ROW, title + "\n") and not title.isdigit()
    )
    return bool(title) and bare(title) == title and ":" not in title and not looks_like_more


def _key(key: str, value: str) -> list[str]:
    return [f"{key}: {_one_line(value)}"] if _one_line(value) else []


def _one_line(text: str) -> str:
    return " ".join(split_lines(text)).strip()
