"""Reading collections in plain text: XSB, SOK, Boxoban, and boards pasted from wherever."""

from typing import NamedTuple

from gridcade.sokoban._formats import notes
from gridcade.sokoban._formats.boards import Board
from gridcade.sokoban._formats.cutting import cut_at_boards
from gridcade.sokoban._formats.gaps import gaps_of
from gridcade.sokoban._formats.layouts import Layout
from gridcade.sokoban._formats.notes import EMPTY_LINE, Line, bare, join, take_value, value_of
from gridcade.sokoban._formats.rows import other_game
from gridcade.sokoban._formats.snapshots import solves, take_snapshots
from gridcade.sokoban._formats.unwrapping import unwrapped
from gridcade.sokoban._level import Collection, Level, Snapshot


class Parts(NamedTuple):
    """Where a level's parts are among its file's lines. Each `Line` has only that part's text."""

    start: int
    board: range
    end: int  # After its last line.
    title: Line | None = None
    author: Line | None = None
    moves: tuple[Line, ...] = ()


_Found = list[Parts] | None


class _Entry(NamedTuple):
    """A board with the text that belongs to it."""

    board: Board
    start: int
    title: Line | None
    above: list[Line]
    under: list[Line]


def read_sok(text: str, parts: list[Parts] | None = None) -> Collection:
    """The places of each level's parts are added to `parts`."""
    boards, texts, comments, warnings = cut_at_boards(unwrapped(text))
    if not boards:
        return Collection((), _warnings=tuple(warnings))
    entries = _entries(boards, texts)
    header = texts[0]
    name = take_value(header, "collection") or take_value(header, "title")
    author = take_value(header, "author")
    game = value_of(join(header).split("\n"), "game")
    levels = []
    for number, entry in enumerate(entries, 1):
        board, _, title, above, under = entry
        words = title.text if title else ""
        has_text = (lines := above + under).count(EMPTY_LINE) < len(lines)
        if has_text or game or number in comments or "|" in words or parts is not None:
            levels.append(_level(entry, game, comments.get(number, []), parts))
        else:  # Most levels of a large file have only a title, and are worth a short cut.
            line = board.start + 1
            levels.append(Level(tuple(board.rows), title=words, line=line, _fault=board.fault))
    return Collection(
        tuple(levels),
        title=name.text if name else "",
        author=author.text if author else "",
        notes=join(header),
        _comments=tuple(line.text for line in comments.get(0, [])),
        _warnings=tuple(warnings),
    )


def _entries(boards: list[Board], texts: list[list[Line]]) -> list[_Entry]:
    """Each board takes its own lines from the end of the text before it."""
    layout = Layout(gaps_of(texts, [board.rows for board in boards]))
    entries, taken = [], None
    for board, lines, under, division in zip(boards, texts, texts[1:], layout.divisions()):  # noqa: B905
        start, title_above, title_under = (len(lines), None, None) if board.title else division
        above = lines[start:]
        del lines[start:]
        first = above[0].at if above else board.start
        if taken is not None:  # Only now, so that the division's places were still true.
            del lines[taken]
        title = Line(board.start, board.title) if board.title else None
        if title_above is not None:
            title = _take_title_line(above, title_above - start)
        elif title_under is not None:
            title = Line(under[title_under].at, bare(under[title_under].text))
        entries.append(_Entry(board, first, title, above, under))
        taken = title_under
    if taken is not None:
        del texts[-1][taken]
    return entries


def _take_title_line(lines: list[Line], position: int) -> Line:
    """With its underlining. A number and a quoted name under it are one title."""
    at, text = lines.pop(position)
    following = lines[position].text if position < len(lines) else ""
    both = following and notes.NUMBER_AND_NAME.fullmatch(f"{text}\n{following}")
    if both or (following and notes.is_rule(following)):
        del lines[position]
    return Line(at, f"{both[1]} {both[2]}" if both else bare(text))


def _level(entry: _Entry, game: str | None, comments: list[Line], parts: _Found) -> Level:
    board, start, title, above, under = entry
    last = next((line.at + 1 for line in reversed(under) if line.text), 0)
    end = max(last, board.end, title.at + 1 if title else 0)
    position = Level(tuple(board.rows))
    key = take_value(above, "title") or take_value(under, "title")
    if not (key or title):
        title = _take_name(above, under)
    author = take_value(above, "author")
    leading, leading_moves = take_snapshots(above, position)
    snapshots, moves = take_snapshots(under, position)
    if key and (key.text or not title):
        if title and title.text != key.text:  # The key wins, and the title line becomes a note.
            above.insert(0, Line(title.at, notes.IN_BLOCK + title.text))
        title = key
    elif title and (solution := _solution_in(title.text, position)):
        leading, moves = (Snapshot(solution), *leading), [Line(title.at, solution), *moves]
        title = Line(title.at, title.text.rpartition("|")[0].rstrip())
    author = author or take_value(under, "author")
    text = join(above + under)
    if parts is not None:
        rows = range(board.start, board.end)
        parts.append(Parts(start, rows, end, title, author, (*leading_moves, *moves)))
    return Level(
        position.rows,
        title=title.text if title else "",
        author=author.text if author else "",
        notes=text,
        snapshots=leading + snapshots,
        line=board.start + 1,
        _fault=other_game(value_of(text.split("\n"), "game") or game) or board.fault,
        _comments=tuple(line.text for line in comments),
    )


def _take_name(above: list[Line], under: list[Line]) -> Line | None:
    """The key that names a level which has no title. "Maze: 7" is a name as a whole."""
    keys = [(notes.key_of(line.text), line, lines) for lines in (above, under) for line in lines]
    named = [(*pair, line, lines) for pair, line, lines in keys if pair and pair[1]]
    for wanted in notes.NAMING_KEYS:
        for key, value, line, lines in named:
            if key == wanted == "id":
                return Line(line.at, value)  # It stays a note, for programs that want it.
            if key == wanted and (value.isdigit() or key == "name" or lines is above):
                lines.remove(line)
                is_a_number = value.isdigit() and key != "name"
                return Line(line.at, bare(line.text) if is_a_number else value)
    return None


def _solution_in(title: str, level: Level) -> str | None:
    """Of a title such as "First | rRR"."""
    name, _, moves = (part.strip() for part in title.rpartition("|"))
    return moves if name and notes.MOVES.fullmatch(moves) and solves(level, moves) else None
