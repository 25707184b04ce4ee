"""Plain-text collections: XSB, SOK, Boxoban, and boards pasted from wherever."""

from typing import NamedTuple

from gridcade._core.language import tr
from gridcade.sokoban._formats.boards import Board
from gridcade.sokoban._formats.cutting import cut_at_boards
from gridcade.sokoban._formats.gaps import NAMING_KEYS
from gridcade.sokoban._formats.habits import Habits, habits_of
from gridcade.sokoban._formats.loose_moves import solves
from gridcade.sokoban._formats.notes import (
    MOVES,
    QUOTED,
    Line,
    bare,
    join,
    key_of,
    take_value,
    value_of,
)
from gridcade.sokoban._formats.snapshots import take_snapshots
from gridcade.sokoban._formats.titles import heading_in, take_title_under
from gridcade.sokoban._formats.unwrapping import unwrapped
from gridcade.sokoban._level import Collection, Level, Snapshot

_OTHER_GAMES = ("hexoban", "trioban", "octoban", "multiban")


class Layout(NamedTuple):
    """Where a level's parts are among its file's lines. Each `Line` has only that part's text."""

    start: int
    board: range
    end: int  # After its last line.
    title: Line | None = None
    author: Line | None = None
    moves: tuple[Line, ...] = ()


class _Entry(NamedTuple):
    """A board with the text that belongs to it."""

    board: Board
    title: Line | None
    above: list[Line]
    under: list[Line]


def read_sok(text: str, layouts: list[Layout] | None = None) -> Collection:
    """Each level's layout is added to `layouts`."""
    boards, texts, comments, warnings = cut_at_boards(unwrapped(text))
    if not boards:
        return Collection((), _warnings=tuple(warnings))
    habits = habits_of(texts)
    entries = _entries(boards, texts, habits)
    header = texts[0]
    name = take_value(header, "collection") or take_value(header, "title")
    author = take_value(header, "author")
    game = value_of((line.text for line in header), "game")
    levels = []
    for number, entry in enumerate(entries, 1):
        if layouts is None and _is_bare(entry) and not game and number not in comments:
            levels.append(_bare_level(entry))
            continue
        level, layout = _level(entry, habits, game, comments.get(number, []))
        levels.append(level)
        if layouts is not None:
            layouts.append(layout)
    return Collection(
        tuple(levels),
        title=name.text if name else "",
        author=author.text if author else "",
        notes=join(header),
        _comments=tuple(line.text for line in comments.get(0, [])),
        _warnings=tuple(warnings),
    )


def _entries(boards: list[Board], texts: list[list[Line]], habits: Habits) -> list[_Entry]:
    """Each board takes its heading from the end of the text before it."""
    entries = []
    before = None
    for board, lines, under in zip(boards, texts, texts[1:], strict=False):
        if board.title:
            entries.append(_Entry(board, Line(board.start, board.title), [], under))
        elif heading := heading_in(lines, habits, before, under):
            above = lines[max(heading.start, heading.title_lines.stop) :]
            del lines[heading.start :]
            entries.append(_Entry(board, heading.title, above, under))
        else:
            entries.append(_Entry(board, None, [], under))
        before = board.rows
    return entries


def _is_bare(entry: _Entry) -> bool:
    """Most levels of a large file have only a title, and are worth a short cut."""
    if entry.title and "|" in entry.title.text:
        return False
    return not any(line.text for line in entry.above + entry.under)


def _bare_level(entry: _Entry) -> Level:
    board, title = entry.board, entry.title.text if entry.title else ""
    return Level(tuple(board.rows), title=title, line=board.start + 1, _fault=board.fault)


def _level(
    entry: _Entry, habits: Habits, game: str | None, comments: list[Line]
) -> tuple[Level, Layout]:
    board, title, above, under = entry
    start = title.at if title else above[0].at if above else board.start
    end = next((line.at + 1 for line in reversed(under) if line.text), board.end)
    title = title or take_title_under(under, habits, board.rows)
    notes = [*above, *under]
    title = _take_title(notes, title, board)
    position = Level(tuple(board.rows))
    snapshots, moves = take_snapshots(notes, position)
    if title and (solution := _solution_in(title.text, position)):
        snapshots, moves = (Snapshot(solution), *snapshots), [Line(title.at, solution), *moves]
        title = Line(title.at, title.text.rpartition("|")[0].rstrip())
    author = take_value(notes, "author")
    game = value_of((line.text for line in notes), "game") or game
    level = Level(
        position.rows,
        title=title.text if title else "",
        author=author.text if author else "",
        notes=join(notes),
        snapshots=snapshots,
        line=board.start + 1,
        _fault=_other_game(game) or board.fault,
        _comments=tuple(line.text for line in comments),
    )
    return level, Layout(start, range(board.start, board.end), end, title, author, tuple(moves))


def _take_title(notes: list[Line], title_line: Line | None, board: Board) -> Line | None:
    """The "Title:" key wins over a title line, which is then kept as a note."""
    key = take_value(notes, "title")
    if title_line is None:
        return key or _take_name(notes, board)
    if key is None or not key.text:
        return title_line
    if title_line.text != key.text:
        notes.insert(0, Line(title_line.at, QUOTED + title_line.text))
    return key


def _take_name(lines: list[Line], board: Board) -> Line | None:
    """The key that names a level which has no title. "Maze: 7" is a name as a whole."""
    pairs = [(pair, line) for line in lines if (pair := key_of(line.text)) and pair[1]]
    for wanted in NAMING_KEYS:
        for (key, value), line in pairs:
            if key == wanted == "id":
                return Line(line.at, value)  # It stays a note, for programs that want it.
            if key == wanted and (value.isdigit() or key == "name" or line.at < board.start):
                lines.remove(line)
                is_a_number = value.isdigit() and key != "name"
                return Line(line.at, bare(line.text) if is_a_number else value)
    return None


def _solution_in(title: str, level: Level) -> str | None:
    """Of a title such as "First | rRR"."""
    name, _, moves = (part.strip() for part in title.rpartition("|"))
    return moves if name and MOVES.fullmatch(moves) and solves(level, moves) else None


def _other_game(game: str | None) -> str | None:
    if game and game.lower() in _OTHER_GAMES:
        return tr("the level is for {game}, not Sokoban", game=game)
    return None
