"""Editing a text file of levels in place, with the fewest lines changed."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise

from gridcade._core.editing import Edit, TextFile
from gridcade._core.files import tidy
from gridcade.sokoban._formats.cutting import comments_among
from gridcade.sokoban._formats.notes import Line, key_of
from gridcade.sokoban._formats.sok_reader import Parts
from gridcade.sokoban._formats.sok_writer import SokWriter, board_lines, can_stand_alone
from gridcade.sokoban._level import Collection, Level

_HEADER = -1


class SokEditor:
    """Edits a SOK or XSB file. Each method returns the text after one kind of change."""

    def __init__(self, file: TextFile, old: Collection, places: Sequence[Parts]) -> None:
        self._file, self._old, self._places = file, old, places
        self._lines = list(file.lines)  # With the changes that stay within a line.

    def revised(self, changed: Mapping[int, Level], added: Sequence[Level]) -> str:
        """Change boards, titles, authors and moves, and add snapshots and new levels."""
        writer, edits, size = SokWriter(), list[Edit](), len(self._lines)
        for index, new in changed.items():
            parts, old = self._places[index], self._old[index]
            limit = self._places[index + 1].start if index + 1 < len(self._places) else size
            keys = self._renamed("Title", parts.title, old.title, new.title)
            keys += self._renamed("Author", parts.author, old.author, new.author)
            self._turn_moves(parts, old, new)
            if new.rows != old.rows:
                edits.append(self._board(index, new))
            # Keys go under the board, or under its title if that is there.
            under = min(max(parts.board.stop, parts.title.at + 1 if parts.title else 0), limit)
            # Moves go past any lines that touch the level's last, such as a closing fence.
            end = next((n for n in range(parts.end, limit) if not self._lines[n].strip()), limit)
            moves = chain(*map(writer.snapshot, new.snapshots[len(old.snapshots) :]))
            for at, lines in ((under, keys), (end, list(moves))):
                if lines:
                    edits.append(Edit(at, at, [*lines, ""] if at == limit < size else lines))
        pairs = enumerate(zip(self._file.lines, self._lines, strict=True))
        edits += (Edit(at, at + 1, [text]) for at, (was, text) in pairs if text != was)
        if added:
            edits.append(Edit(size, size, "".join(map(writer.level, added)).split("\n")[:-1]))
        return self._file.edited(edits)

    def described(self, new: Collection) -> str:
        """Change the collection's title, author and notes. New notes rewrite the header."""
        lines = self._lines[: (end := self._places[0].start)]
        if new.notes == self._old.notes:
            _set_key(lines, "Collection", self._old.title, new.title)
            _set_key(lines, "Author", self._old.author, new.author)
        else:
            bare = dataclasses.replace(new, _comments=())
            lines = comments_among(lines) + SokWriter().header(bare).split("\n")[:-1]
        if lines and lines[-1].strip():
            lines.append("")
        return self._file.edited([Edit(0, end, lines)])

    def rearranged(self, order: Sequence[int]) -> str:
        spans = pairwise([0, *(parts.start for parts in self._places), len(self._lines)])
        texts, gaps = {}, {}
        for index, (start, end) in enumerate(spans, _HEADER):
            last = next((n for n in range(end, start, -1) if self._lines[n - 1].strip()), start)
            texts[index], gaps[index] = self._lines[start:last], self._lines[last:end]
        for deleted, heir in _heirs(len(self._places), order):
            texts[heir] += comments_among(texts[deleted])
        # The blank lines stay where they were, as the last level may have none after it.
        spaces = [*(gaps[n] or [""] for n in range(len(order) - 1)), gaps[len(self._places) - 1]]
        lines = texts[_HEADER] + gaps[_HEADER]
        for index, space in zip(order, spaces, strict=True):
            lines += texts[index] + space
        return self._file.edited([Edit(0, len(self._lines), lines)])

    def _board(self, index: int, new: Level) -> Edit:
        """Return the edit that replaces a board, with a blank line where it touches another."""
        places, board = self._places, self._places[index].board
        lines = board_lines(new) + comments_among(self._lines[board.start : board.stop])
        if index > 0 and places[index - 1].board.stop == board.start:
            lines.insert(0, "")
        if index + 1 < len(places) and places[index + 1].board.start == board.stop:
            lines.append("")
        return Edit(board.start, board.stop, lines)

    def _renamed(self, key: str, line: Line | None, before: str, after: str) -> list[str]:
        """Change a title or author in its line, or else return the key line to be added."""
        if before == after:
            return []
        pair = line and key_of(self._lines[line.at].strip())
        is_key = pair and pair[0] == key.lower()
        fits = line and line.text and (is_key or not after or can_stand_alone(after))
        if line and line.text:
            self._replace(line, after if fits else "")
        elif line and is_key:
            self._lines[line.at] = f"{key}: {after}"
        return [] if fits or is_key else [f"{key}: {after}"]

    def _turn_moves(self, parts: Parts, old: Level, new: Level) -> None:
        """Rotate stored moves letter for letter, so that counts and line breaks stay."""
        before = "".join(snapshot.moves for snapshot in old.snapshots)
        after = "".join(snapshot.moves for snapshot in new.snapshots[: len(old.snapshots)])
        if before != after and len(before) == len(after):
            turn = {ord(each): after[before.find(each)] for each in "lurdLURD" if each in before}
            for line in parts.moves:
                self._replace(line, line.text.translate(turn))

    def _replace(self, part: Line, new: str) -> None:
        whole = self._lines[part.at]
        start, found, end = (whole if part.text in whole else tidy(whole)).rpartition(part.text)
        if found:
            self._lines[part.at] = start + new + end


def _set_key(lines: list[str], key: str, before: str, after: str) -> None:
    if before == after:
        return
    # Some files name their collection with "Title:".
    names = ("collection", "title") if key == "Collection" else (key.lower(),)
    for name in names:
        for at, line in enumerate(lines):
            if key_of(line.strip()) == (name, before):
                start = line.rstrip().removesuffix(before).rstrip()
                lines[at : at + 1] = [f"{start} {after}"] if after else []
                return
    end = max((at + 1 for at, line in enumerate(lines) if line.strip()), default=0)
    lines.insert(end, f"{key}: {after}")


def with_order(old: Collection, order: Sequence[int]) -> Collection:
    """Keep only the levels in `order`, but all :: comments, as they may be about the file."""
    comments = {_HEADER: old._comments} | {index: old[index]._comments for index in order}
    for deleted, heir in _heirs(len(old), order):
        comments[heir] += old[deleted]._comments
    levels = tuple(dataclasses.replace(old[n], _comments=comments[n]) for n in order)
    return dataclasses.replace(old, levels=levels, _comments=comments[_HEADER])


def _heirs(count: int, order: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Pair each deleted level with its comments' heir: the last level kept, or the header."""
    kept, heir = set(order), _HEADER
    for index in range(count):
        if index in kept:
            heir = index
        else:
            yield index, heir
