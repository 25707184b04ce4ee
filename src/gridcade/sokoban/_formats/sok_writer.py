"""Writing SOK that reads back the same, here and in other programs."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby

from gridcade._core.errors import GridcadeError
from gridcade._core.files import split_lines
from gridcade.sokoban._formats.boards import MOST_GROWTH
from gridcade.sokoban._formats.gaps import could_be_title, naming_key
from gridcade.sokoban._formats.loose_moves import loose_moves
from gridcade.sokoban._formats.notes import bare, key_of
from gridcade.sokoban._formats.rows import MAYBE_ROW
from gridcade.sokoban._level import Collection, Level, Snapshot
from gridcade.sokoban._moves import MAX_MOVES
from gridcade.sokoban._runs import expand

_WIDTH = 70
# Keys that a reader would take for more than a note.
_MEANINGFUL = re.compile(
    r"title|author|collection|(best )?(solution|save|snapshot)"
    r"|(level|maze|puzzle|stage|name)$|.*\d$"
)
_LABEL_WITH_COUNTS = re.compile(r"(?i)(best )?(solution|save|snapshot)[^:(]*\(.*\)")


def write_sok(collection: Collection) -> str:
    writer = SokWriter()
    text = writer.header(collection) + "".join(map(writer.level, collection))
    return text.lstrip("\n") or "\n"


class SokWriter:
    """Moves are written out in full, until that has made the file much larger than they were."""

    def __init__(self) -> None:
        self._room = MOST_GROWTH
        self._ends_in_a_word = False

    def header(self, collection: Collection) -> str:
        keys = *_key("Collection", collection.title), *_key("Author", collection.author)
        notes = _notes(collection.notes, _is_plain_anywhere)
        return _text([*collection._comments, *keys, *notes])

    def level(self, level: Level) -> str:
        title = _one_line(level.title)
        lines = ["", title, ""] if can_stand_alone(title) else [""]
        lines += board_lines(level)
        if title and not can_stand_alone(title):
            lines += _key("Title", title)
        elif not title and (self._ends_in_a_word or any(map(naming_key, _all_notes(level)))):
            lines.append("Title:")  # Or something else would be taken for one.
        lines += (
            *_key("Author", level.author),
            *_notes(level.notes, _is_plain_key),
            *level._comments,
        )
        for snapshot in level.snapshots:
            lines += self.snapshot(snapshot)
        last = level.snapshots[-1] if level.snapshots else None
        self._ends_in_a_word = last is not None and not (last.title or last.notes)
        return _text(lines)

    def snapshot(self, snapshot: Snapshot) -> list[str]:
        moves, title, notes = snapshot.moves, _one_line(snapshot.title), snapshot.notes
        with suppress(GridcadeError):  # What cannot be expanded is kept as it came.
            moves = expand(moves, min(MAX_MOVES, len(moves) + self._room)) or moves
        self._room -= max(0, len(moves) - len(snapshot.moves))
        if title and not (can_stand_alone(title) or _LABEL_WITH_COUNTS.fullmatch(title)):
            title, notes = "", f"{title}\n{notes}"
        rows = [moves[start : start + _WIDTH] for start in range(0, len(moves), _WIDTH)]
        return ["", *([title] if title else []), *rows, *_notes(notes, _is_plain_anywhere)]


def board_lines(level: Level) -> list[str]:
    """A blank row would end the board."""
    return [row or "-" for row in level.rows]


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _all_notes(level: Level) -> list[str]:
    return "\n".join([level.notes, *(each.notes for each in level.snapshots)]).split("\n")


def _notes(notes: str, is_plain: Callable[[str], bool]) -> Iterator[str]:
    """All but plain keys go in a comment block, where nothing is taken for a title or a board."""
    lines = split_lines(notes.strip()) if notes.strip() else []
    for is_key, group in groupby(lines, key=is_plain):
        run = list(group)
        yield from run if is_key else ["Comment:", *run, "Comment-End:"]


def _is_plain_key(line: str) -> bool:
    pair = key_of(line)
    if pair is None or not line[0].isalnum() or _MEANINGFUL.match(pair[0]):
        return False
    return "|" not in line and loose_moves(line) is None


def _is_plain_anywhere(line: str) -> bool:
    """Anywhere but right under a board, "ID:" could be taken for the next level's."""
    return _is_plain_key(line) and naming_key(line) is None


def can_stand_alone(title: str) -> bool:
    if not title or bare(title) != title or not could_be_title(title):
        return False
    is_like_a_row = re.fullmatch(MAYBE_ROW, title + "\n") and not title.isdigit()
    if (moves := loose_moves(title)) and (moves.label or not moves.remark):
        return False
    return not is_like_a_row and set(title).isdisjoint(":|`<")


def _key(key: str, value: str) -> list[str]:
    return [f"{key}: {_one_line(value)}"] if _one_line(value) else []


def _one_line(text: str) -> str:
    return " ".join(split_lines(text)).strip()
