"""Writing SOK that reads back the same, here and in other programs."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby

from gridcade._core.errors import GridcadeError
from gridcade._core.files import split_lines
from gridcade.sokoban._formats.boards import FEWEST_ROWS, MOST_GROWTH, is_spare_rule
from gridcade.sokoban._formats.gaps import Kind, Mark, shape_of
from gridcade.sokoban._formats.notes import key_of, value_of
from gridcade.sokoban._formats.rows import BOTTOM, MAYBE_ROW, TOP, separator_at
from gridcade.sokoban._formats.snapshots import loose_moves
from gridcade.sokoban._level import Collection, Level, Snapshot
from gridcade.sokoban._moves import MAX_MOVES, expand

_WIDTH = 70
# Keys that a reader would take for more than a note.
_MEANINGFUL = re.compile(
    r"title|author|collection|caption|comment|(best )?(solution|save|snapshot)"
    r"|(level|maze|puzzle|stage|name)$|.*\d$"
)
_LABEL_WITH_COUNTS = re.compile(r"(?i)(best )?(solution|save|snapshot)[\w /]*+\([\w /:,.-]*+\)")
_ENDS_A_BLOCK = re.compile(r"(?i)^(\s*+)(?=\\*+comment(?:[:：]|[_-]end))")
_MARKUP = re.compile(r"[:：|`<]|\[/?(?i:code|pre)\]|^(?:>|~~~|[\[{%])|(?i:^legend$)")


def write_sok(collection: Collection) -> str:
    writer = SokWriter()
    text = writer.header(collection) + "".join(map(writer.level, collection))
    return text.lstrip("\n") or "\n"


class SokWriter:
    """Writes levels as SOK. It spells out run-length moves, up to a limit on the growth."""

    def __init__(self) -> None:
        self._room = MOST_GROWTH
        self._ends_in_a_word = False

    def header(self, collection: Collection) -> str:
        keys = *_key("Collection", collection.title), *_key("Author", collection.author)
        notes = _notes(collection.notes, _is_plain_anywhere)
        self._ends_in_a_word = bool(collection.notes)
        return "\n".join([*collection._comments, *keys, *notes, ""])

    def level(self, level: Level) -> str:
        title = _one_line(level.title)
        lines = ["", title, ""] if can_stand_alone(title) else [""]
        lines += board_lines(level)
        if title and not can_stand_alone(title):
            lines += _key("Title", title)
        elif not title and (self._ends_in_a_word or value_of(level.notes.split("\n"), "id")):
            lines.append("Title:")  # Or something else would be taken for one.
        lines += *_key("Author", level.author), *_notes(level.notes, _is_plain_key)
        lines += level._comments
        for snapshot in level.snapshots:
            lines += self.snapshot(snapshot)
        last = level.snapshots[-1] if level.snapshots else None
        self._ends_in_a_word = last is not None and not (last.title or last.notes)
        return "\n".join([*lines, ""])

    def snapshot(self, snapshot: Snapshot) -> list[str]:
        moves, title, caption = snapshot.moves, _one_line(snapshot.title), list[str]()
        with suppress(GridcadeError):  # What cannot be expanded is kept as it came.
            moves = expand(moves, min(MAX_MOVES, len(moves) + self._room)) or moves
        self._room -= max(0, len(moves) - len(snapshot.moves))
        has_counts = _LABEL_WITH_COUNTS.fullmatch(title) and not loose_moves(title)
        if not (has_counts or can_stand_alone(title)):
            title, caption = "", _key("Caption", title)
        rows = [moves[start : start + _WIDTH] for start in range(0, len(moves), _WIDTH)]
        notes = _notes(snapshot.notes, _is_plain_anywhere)
        return ["", *([title] if title else []), *rows, *caption, *notes]


def board_lines(level: Level) -> list[str]:
    """Return a board's lines, with "-" for floor where a row would look blank or like a rule."""
    rows = [row or "-" for row in level.rows]
    for edge, rest in ((TOP, rows[1:]), (BOTTOM, rows[:-1])):
        is_a_rule = len(rest) >= FEWEST_ROWS and is_spare_rule(rows[edge], rest, edge)
        if is_a_rule or separator_at(rows, edge):
            rows[edge] += "-"
    return rows


def _notes(notes: str, is_plain: Callable[[str], bool]) -> Iterator[str]:
    """Yield notes as lines. All but plain keys go in a comment block, so none is misread."""
    lines = split_lines(notes.strip()) if notes.strip() else []
    for is_key, group in groupby(lines, key=is_plain):
        run = [_ENDS_A_BLOCK.sub(r"\1\\", line) for line in group]
        yield from run if is_key else ["Comment:", *run, "Comment-End:"]


def _is_plain_key(line: str) -> bool:
    pair = key_of(line)
    if pair is None or not line[0].isalnum() or _MEANINGFUL.match(pair[0]):
        return False
    return not _MARKUP.search(line.replace(":", "")) and loose_moves(line) is None


def _is_plain_anywhere(line: str) -> bool:
    """Whether a key is safe on any line. "ID:" is not, as it could name the next level."""
    return _is_plain_key(line) and value_of([line], "id") is None


def can_stand_alone(title: str) -> bool:
    """Whether this title, on a line of its own, reads back as a title in any file."""
    kind, mark, _ = shape_of(title)
    if kind <= Kind.DOUBTFUL or mark is not Mark.PLAIN or _MARKUP.search(title):
        return False
    is_like_a_row = re.fullmatch(MAYBE_ROW, title + "\n") and not title.isdigit()
    return not is_like_a_row and loose_moves(title) is None


def _key(key: str, value: str) -> list[str]:
    return [f"{key}: {_one_line(value)}"] if _one_line(value) else []


def _one_line(text: str) -> str:
    return " ".join(split_lines(text)).strip()
