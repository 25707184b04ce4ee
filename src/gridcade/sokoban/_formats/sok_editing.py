"""The fewest lines to change in a text file, for some of its levels to change."""

from collections.abc import Iterator, Mapping, Sequence

from gridcade._core.editing import Edit, TextFile
from gridcade._core.files import tidy
from gridcade.sokoban._formats.cutting import comments_among
from gridcade.sokoban._formats.gaps import could_be_title
from gridcade.sokoban._formats.notes import Line, key_of
from gridcade.sokoban._formats.sok_reader import Layout
from gridcade.sokoban._formats.sok_writer import SokWriter, board_lines
from gridcade.sokoban._level import Collection, Level

_LETTERS = "lurdLURD"


def edited_sok(
    file: TextFile,
    old: Collection,
    layouts: Sequence[Layout],
    changed: Mapping[int, Level],
    added: Sequence[Level],
) -> str:
    """A changed level may have a new board, title or author, turned moves, and more snapshots."""
    writer, edits = SokWriter(), list[Edit]()
    for index, new in changed.items():
        layout = layouts[index]
        limit = layouts[index + 1].start if index + 1 < len(layouts) else len(file.lines)
        lines: dict[int, str] = {}
        keys = _rename(file, lines, layout, old[index], new)
        _turn_moves(file, lines, layout, old[index], new)
        edits += (Edit(at, at + 1, [text]) for at, text in lines.items())
        if new.rows != old[index].rows:
            edits += _board(file, layouts, index, new)
        more = [
            line for s in new.snapshots[len(old[index].snapshots) :] for line in writer.snapshot(s)
        ]
        edits += _insert(file, _keys_place(layout, limit), keys, limit)
        edits += _insert(file, _end(file, layout.end, limit), more, limit)
    if added:
        text = "".join(map(writer.level, added))
        edits.append(Edit(len(file.lines), len(file.lines), text.split("\n")[:-1]))
    return file.edited(edits)


def _board(file: TextFile, layouts: Sequence[Layout], index: int, new: Level) -> Iterator[Edit]:
    """Levels that had a line each need a blank one between them once they have more."""
    board, lines = layouts[index].board, board_lines(new)
    lines += comments_among(file.lines[board.start : board.stop])
    if index > 0 and layouts[index - 1].board.stop == board.start:
        lines.insert(0, "")
    if index + 1 < len(layouts) and layouts[index + 1].board.start == board.stop:
        lines.append("")
    yield Edit(board.start, board.stop, lines)


def _rename(
    file: TextFile, lines: dict[int, str], layout: Layout, old: Level, new: Level
) -> list[str]:
    """Changes the lines that are there. Returns the keys that have to be added."""
    keys = []
    for key, line, before, after in (
        ("Title", layout.title, old.title, new.title),
        ("Author", layout.author, old.author, new.author),
    ):
        if before == after:
            continue
        is_key = (
            line is not None and (key_of(file.lines[line.at].strip()) or [""])[0] == key.lower()
        )
        if line and line.text and (is_key or not after or could_be_title(after)):
            _replace(file, lines, line, after)
        elif line and is_key:
            lines[line.at] = f"{key}: {after}"
        else:
            keys.append(f"{key}: {after}")
            if line and line.text:
                _replace(file, lines, line, "")
    return keys


def _turn_moves(
    file: TextFile, lines: dict[int, str], layout: Layout, old: Level, new: Level
) -> None:
    """Letter for letter, so that counts and line breaks stay."""
    before = "".join(snapshot.moves for snapshot in old.snapshots)
    after = "".join(snapshot.moves for snapshot in new.snapshots[: len(old.snapshots)])
    if before != after and len(before) == len(after):
        turn = {ord(letter): after[before.find(letter)] for letter in _LETTERS if letter in before}
        for line in layout.moves:
            _replace(file, lines, line, line.text.translate(turn))


def _replace(file: TextFile, lines: dict[int, str], part: Line, new: str) -> None:
    whole = lines.get(part.at, file.lines[part.at])
    start, found, end = (whole if part.text in whole else tidy(whole)).rpartition(part.text)
    if found:
        lines[part.at] = start + new + end


def _keys_place(layout: Layout, limit: int) -> int:
    """Under the board, or under its title if that is there."""
    title = layout.title
    place = title.at + 1 if title and title.at >= layout.board.stop else layout.board.stop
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
