"""Editing a text file of levels in place, with the fewest lines changed."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from gridcade._core.editing import Edit, TextFile
from gridcade._core.files import tidy
from gridcade.sokoban._formats.cutting import comments_among
from gridcade.sokoban._formats.notes import Line, key_of
from gridcade.sokoban._formats.sok_reader import Parts
from gridcade.sokoban._formats.sok_writer import SokWriter, board_lines, can_stand_alone
from gridcade.sokoban._level import Collection, Level

_LETTERS = "lurdLURD"
_HEADER = -1


def edited(
    file: TextFile,
    old: Collection,
    places: Sequence[Parts],
    changed: Mapping[int, Level],
    added: Sequence[Level],
) -> str:
    """A changed level may have a new board, title or author, turned moves, and more snapshots."""
    writer, edits = SokWriter(), list[Edit]()
    for index, new in changed.items():
        parts = places[index]
        limit = places[index + 1].start if index + 1 < len(places) else len(file.lines)
        lines: dict[int, str] = {}
        keys = _rename(file, lines, parts, old[index], new)
        _turn_moves(file, lines, parts, old[index], new)
        edits += (Edit(at, at + 1, [text]) for at, text in lines.items())
        if new.rows != old[index].rows:
            edits += _board(file, places, index, new)
        more = [
            line for s in new.snapshots[len(old[index].snapshots) :] for line in writer.snapshot(s)
        ]
        edits += _insert(file, _keys_place(parts, limit), keys, limit)
        edits += _insert(file, _end(file, parts.end, limit), more, limit)
    if added:
        text = "".join(map(writer.level, added))
        edits.append(Edit(len(file.lines), len(file.lines), text.split("\n")[:-1]))
    return file.edited(edits)


def _board(file: TextFile, places: Sequence[Parts], index: int, new: Level) -> Iterator[Edit]:
    """Levels that had a line each need a blank one between them once they have more."""
    board, lines = places[index].board, board_lines(new)
    lines += comments_among(file.lines[board.start : board.stop])
    if index > 0 and places[index - 1].board.stop == board.start:
        lines.insert(0, "")
    if index + 1 < len(places) and places[index + 1].board.start == board.stop:
        lines.append("")
    yield Edit(board.start, board.stop, lines)


def _rename(
    file: TextFile, lines: dict[int, str], parts: Parts, old: Level, new: Level
) -> list[str]:
    """Changes the lines that are there. Returns the keys that have to be added."""
    keys = []
    for key, line, before, after in (
        ("Title", parts.title, old.title, new.title),
        ("Author", parts.author, old.author, new.author),
    ):
        if before == after:
            continue
        pair = line and key_of(file.lines[line.at].strip())
        is_key = pair and pair[0] == key.lower()
        if line and line.text and (is_key or not after or can_stand_alone(after)):
            _replace(file, lines, line, after)
        elif line and is_key:
            lines[line.at] = f"{key}: {after}"
        else:
            keys.append(f"{key}: {after}")
            if line and line.text:
                _replace(file, lines, line, "")
    return keys


def _turn_moves(
    file: TextFile, lines: dict[int, str], parts: Parts, old: Level, new: Level
) -> None:
    """Letter for letter, so that counts and line breaks stay."""
    before = "".join(snapshot.moves for snapshot in old.snapshots)
    after = "".join(snapshot.moves for snapshot in new.snapshots[: len(old.snapshots)])
    if before != after and len(before) == len(after):
        turn = {ord(letter): after[before.find(letter)] for letter in _LETTERS if letter in before}
        for line in parts.moves:
            _replace(file, lines, line, line.text.translate(turn))


def _replace(file: TextFile, lines: dict[int, str], part: Line, new: str) -> None:
    whole = lines.get(part.at, file.lines[part.at])
    start, found, end = (whole if part.text in whole else tidy(whole)).rpartition(part.text)
    if found:
        lines[part.at] = start + new + end


def _keys_place(parts: Parts, limit: int) -> int:
    """Under the board, or under its title if that is there."""
    title = parts.title
    place = title.at + 1 if title and title.at >= parts.board.stop else parts.board.stop
    return min(place, limit)


def _end(file: TextFile, end: int, limit: int) -> int:
    """Past any lines that touch the level's last, such as comments or a closing fence."""
    while end < limit and file.lines[end].strip():
        end += 1
    return end


def _insert(file: TextFile, place: int, lines: list[str], limit: int) -> Iterator[Edit]:
    if lines:
        touches_next = place == limit < len(file.lines)
        yield Edit(place, place, [*lines, ""] if touches_next else lines)


def described(file: TextFile, end: int, old: Collection, new: Collection) -> str:
    """`end` is the line where the first level starts. New notes need the header written anew."""
    lines = file.lines[:end]
    if new.notes == old.notes:
        _set_key(lines, "Collection", old.title, new.title)
        _set_key(lines, "Author", old.author, new.author)
    else:
        bare = dataclasses.replace(new, _comments=())
        lines = comments_among(lines) + SokWriter().header(bare).split("\n")[:-1]
    if lines and lines[-1].strip():
        lines.append("")
    return file.edited([Edit(0, end, lines)])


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
    """The levels that `order` lacks are deleted, but for their :: comments."""
    comments = {_HEADER: old._comments} | {index: old[index]._comments for index in order}
    for deleted, heir in _heirs(len(old), order).items():
        comments[heir] += old[deleted]._comments
    levels = tuple(dataclasses.replace(old[n], _comments=comments[n]) for n in order)
    return dataclasses.replace(old, levels=levels, _comments=comments[_HEADER])


def rearranged(file: TextFile, places: Sequence[Parts], order: Sequence[int]) -> str:
    starts = [0, *(parts.start for parts in places), len(file.lines)]
    parts = {n: file.lines[start:end] for n, (start, end) in enumerate(pairwise(starts), _HEADER)}
    for deleted, heir in _heirs(len(places), order).items():
        if comments := comments_among(parts[deleted]):
            end = len(_split_gap(parts[heir])[0])
            parts[heir][end:end] = comments
    # The blank lines stay where they were, as the last level may have none after it.
    gaps = [_split_gap(parts[n])[1] or [""] for n in range(len(order) - 1)]
    gaps.append(_split_gap(parts[len(places) - 1])[1])
    lines = parts[_HEADER]
    for index, gap in zip(order, gaps, strict=True):
        lines += _split_gap(parts[index])[0] + gap
    return file.edited([Edit(0, len(file.lines), lines)])


def _heirs(count: int, order: Sequence[int]) -> dict[int, int]:
    """For each deleted level, the last before it that stays, or else the header.

    That takes its comments, which may well be about the file, or about the levels that follow.
    """
    kept, heirs, heir = set(order), {}, _HEADER
    for index in range(count):
        if index in kept:
            heir = index
        else:
            heirs[index] = heir
    return heirs


def _split_gap(lines: list[str]) -> tuple[list[str], list[str]]:
    """The text, and the blank lines after it."""
    end = len(lines)
    while end and not lines[end - 1].strip():
        end -= 1
    return lines[:end], lines[end:]
