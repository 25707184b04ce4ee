"""Reading collections in plain text: XSB, SOK, Boxoban, and boards pasted from wherever."""

from dataclasses import replace
from typing import NamedTuple

from gridcade.sokoban._formats import notes
from gridcade.sokoban._formats.boards import Board
from gridcade.sokoban._formats.cutting import cut_at_boards
from gridcade.sokoban._formats.gaps import gaps_of
from gridcade.sokoban._formats.layouts import Division, Layout
from gridcade.sokoban._formats.notes import EMPTY_LINE, Line, bare, join, take_value, value_of
from gridcade.sokoban._formats.rows import other_game
from gridcade.sokoban._formats.snapshots import solution_of, take_snapshots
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


def read_sok(text: str, parts: list[Parts] | None = None) -> Collection:
    """Parse a collection. If `parts` is given, add to it where each level's parts are."""
    boards, texts, comments, warnings = cut_at_boards(unwrapped(text))
    if not boards:
        return Collection((), _warnings=tuple(warnings))
    divisions = list(Layout(gaps_of(texts, [board.rows for board in boards])).divisions())
    # Each board takes its own lines from the end of the text before it.
    aboves = []
    for board, lines, division in zip(boards, texts, divisions, strict=False):
        start = len(lines) if board.title else division.start
        aboves.append(lines[start:])
        del lines[start:]
    header = texts[0]
    name = take_value(header, "collection") or take_value(header, "title")
    author = take_value(header, "author")
    game = value_of(join(header).split("\n"), "game")
    levels = []
    entries = zip(boards, divisions, aboves, texts[1:], strict=True)
    for number, (board, division, above, under) in enumerate(entries, 1):
        start = above[0].at if above else board.start
        title = _title(board, division, above, under)
        words = title.text if title else ""
        has_text = (lines := above + under).count(EMPTY_LINE) < len(lines)
        if has_text or game or number in comments or "|" in words or parts is not None:
            level, places = _level(board, title, above, under, game)
            own = tuple(line.text for line in comments.get(number, []))
            levels.append(replace(level, _comments=own) if own else level)
            if parts is not None:
                parts.append(places._replace(start=start))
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


def _title(board: Board, place: Division, above: list[Line], under: list[Line]) -> Line | None:
    """Removes the title line and its underlining. A number and a quoted name are one title."""
    if board.title:
        return Line(board.start, board.title)
    if place.title_above is None:
        line = None if place.title_under is None else under.pop(place.title_under)
        return line and Line(line.at, bare(line.text))
    at, text = above.pop(position := place.title_above - place.start)
    following = above[position].text if position < len(above) else ""
    both = following and notes.NUMBER_AND_NAME.fullmatch(f"{text}\n{following}")
    if both or (following and notes.is_rule(following)):
        del above[position]
    return Line(at, f"{both[1]} {both[2]}" if both else bare(text))


def _level(
    board: Board, title: Line | None, above: list[Line], under: list[Line], game: str | None
) -> tuple[Level, Parts]:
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
    elif title and "|" in title.text:  # It may end in a solution, as "First | rRR" does.
        name, _, solution = (part.strip() for part in title.text.rpartition("|"))
        if name and notes.MOVES.fullmatch(solution) and solution_of(position, solution):
            leading, moves = (Snapshot(solution), *leading), [Line(title.at, solution), *moves]
            title = Line(title.at, name)
    author = author or take_value(under, "author")
    text = join(above + under)
    level = Level(
        position.rows,
        title=title.text if title else "",
        author=author.text if author else "",
        notes=text,
        snapshots=leading + snapshots,
        line=board.start + 1,
        _fault=other_game(value_of(text.split("\n"), "game") or game) or board.fault,
    )
    rows = range(board.start, board.end)
    return level, Parts(board.start, rows, end, title, author, (*leading_moves, *moves))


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
