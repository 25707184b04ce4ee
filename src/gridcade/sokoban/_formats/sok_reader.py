"""Plain-text collections: XSB, SOK, Boxoban, and boards pasted from wherever."""

from typing import NamedTuple

from gridcade._core.language import tr
from gridcade.sokoban._formats.boards import Board
from gridcade.sokoban._formats.cutting import cut_at_boards
from gridcade.sokoban._formats.gaps import NAMING_KEYS, Gap
from gridcade.sokoban._formats.notes import (
    MOVES,
    QUOTED,
    Line,
    bare,
    join,
    key_of,
    take_snapshots,
    take_value,
    value_of,
)
from gridcade.sokoban._formats.titles import Habits
from gridcade.sokoban._formats.unwrapping import unwrapped
from gridcade.sokoban._level import Collection, Level, Snapshot
from gridcade.sokoban._moves import as_solution

_OTHER_GAMES = ("hexoban", "trioban", "octoban", "multiban")


class Layout(NamedTuple):
    """Where a level's parts are among its file's lines. Each `Line` has only that part's text."""

    start: int
    board: range
    end: int  # After its last line.
    title: Line | None = None
    author: Line | None = None
    moves: tuple[Line, ...] = ()


def read_sok(text: str, layouts: list[Layout] | None = None) -> Collection:
    """Each level's layout is added to `layouts`."""
    boards, texts, comments, warnings = cut_at_boards(unwrapped(text))
    if not boards:
        return Collection((), _warnings=tuple(warnings))
    habits = Habits(texts)
    header = texts[0]
    title, above = _take_heading(habits, header, None, texts[1])
    name = take_value(header, "collection") or take_value(header, "title")
    author = take_value(header, "author")
    game = value_of((line.text for line in header), "game")
    levels = []
    for number, board in enumerate(boards, 1):
        under, next_title, next_above = texts[number], None, list[Line]()
        if number < len(boards):
            next_title, next_above = _take_heading(habits, under, board, texts[number + 1])
        start = title.at if title else above[0].at if above else board.start
        end = next((line.at + 1 for line in reversed(under) if line.text), board.end)
        if title is None and under:
            title = _take_title_under(habits, under)
        level, parts = _level(board, title, above, under, game, comments.get(number, []))
        levels.append(level)
        if layouts is not None:
            layouts.append(Layout(start, range(board.start, board.end), end, *parts))
        title, above = next_title, next_above
    return Collection(
        tuple(levels),
        title=name.text if name else "",
        author=author.text if author else "",
        notes=join(header),
        _comments=tuple(line.text for line in comments.get(0, [])),
        _warnings=tuple(warnings),
    )


def _take_heading(
    habits: Habits, lines: list[Line], before: Board | None, after: list[Line]
) -> tuple[Line | None, list[Line]]:
    """Remove what belongs to the next board. Returns its title line, and the rest."""
    heading = habits.heading(Gap(lines), before.rows if before else None, after)
    if heading is None:
        return None, []
    rest = lines[max(heading.start, heading.title_lines.stop) :]
    del lines[heading.start :]
    return heading.title, rest


def _take_title_under(habits: Habits, under: list[Line]) -> Line | None:
    """In a file with titles above, it has to be a ; line that touches its board."""
    position = Gap(under).opening_title()
    if position is None or not (habits.titles_follow or under[0].text[:1] == ";"):
        return None
    line = under.pop(position)
    return Line(line.at, bare(line.text))


def _level(
    board: Board,
    name: Line | None,
    above: list[Line],
    under: list[Line],
    game: str | None,
    comments: list[Line],
) -> tuple[Level, tuple[Line | None, Line | None, tuple[Line, ...]]]:
    """With the lines of its title, its author and its moves."""
    rows, lines = tuple(board.rows), [*above, *under]
    is_plain = not (game or comments or any(line.text for line in lines))
    if is_plain and not (name and "|" in name.text):
        title = name.text if name else ""
        return Level(rows, title=title, line=board.start + 1, _fault=board.fault), (name, None, ())
    key = take_value(lines, "title")
    if key and key.text and name and name.text != key.text:
        lines.insert(0, Line(name.at, QUOTED + name.text))  # The key wins.
    named = key if key and (key.text or not name) else name or _take_name(lines, board)
    snapshots, moves = take_snapshots(lines)
    if named and (solution := _solution_in(named.text, rows)):
        snapshots, moves = (Snapshot(solution), *snapshots), [Line(named.at, solution), *moves]
        named = Line(named.at, named.text.rpartition("|")[0].rstrip())
    author = take_value(lines, "author")
    game, fault = value_of((line.text for line in lines), "game") or game, board.fault
    if game and game.lower() in _OTHER_GAMES:
        fault = tr("the level is for {game}, not Sokoban", game=game)
    level = Level(
        rows,
        title=named.text if named else "",
        author=author.text if author else "",
        notes=join(lines),
        snapshots=snapshots,
        line=board.start + 1,
        _fault=fault,
        _comments=tuple(line.text for line in comments),
    )
    return level, (named, author, tuple(moves))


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


def _solution_in(title: str, rows: tuple[str, ...]) -> str | None:
    """Of a title such as "First | rRR"."""
    name, _, moves = (part.strip() for part in title.rpartition("|"))
    if not name or not MOVES.fullmatch(moves) or Level(rows).error:
        return None
    return moves if as_solution(rows, moves) else None
