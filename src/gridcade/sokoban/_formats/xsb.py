"""Plain-text collections: boards with titles, notes and solutions between them.

No keyword marks a title. The rules here follow the SOK format and the habits of real files.
"""

import re

from gridcade._core.errors import GridcadeError
from gridcade.sokoban._formats.boards import find_boards, standard_rows
from gridcade.sokoban._game import Game
from gridcade.sokoban._level import Collection, Level

_KEY = re.compile(r"[;\s]*(\w[\w -]{0,30}):\s*(.*)")
_MOVES = re.compile(r"(?:solution\s*:\s*)?([lurd][lurd ]*)", re.IGNORECASE)


def read_xsb(lines: list[str]) -> Collection:
    boards = list(find_boards(lines))
    # The text before the first board, then the text after each.
    edges = [0, *(edge for board in boards for edge in board), len(lines)]
    texts = [_tidy(lines[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    titles_follow = _titles_follow(texts)
    levels = []
    for number, (start, end) in enumerate(boards):
        before, after = texts[number], texts[number + 1]
        title = _value(after, "title") or (_bare(after[0]) if titles_follow else _title(before))
        rows = standard_rows(lines[start:end])
        levels.append(Level(rows, title=title, solutions=_solutions(rows, after), line=start + 1))
    title = _value(texts[0], "collection") or _value(texts[0], "title")
    return Collection(tuple(levels), title=title)


def _tidy(lines: list[str]) -> list[str]:
    return [line.strip() for line in lines if not line.lstrip().startswith("::")]


def _value(text: list[str], key: str) -> str:
    pairs = filter(None, map(_KEY.fullmatch, text))
    return next((pair[2] for pair in pairs if pair[1].lower() == key), "")


def _titles_follow(texts: list[list[str]]) -> bool:
    """Some files put a lone "; title" directly under every board."""
    return all(t and t[0].startswith(";") and not any(t[1:]) for t in texts[1:])


def _title(text: list[str]) -> str:
    """The last line before a board names it, unless that line ends a paragraph of notes."""
    paragraph: list[str] = []
    for line in reversed(text):
        if line:
            paragraph.insert(0, line)
        elif paragraph:
            break
    if not paragraph or _KEY.fullmatch(last := paragraph[-1]) or _MOVES.fullmatch(last):
        return ""
    is_title = len(paragraph) == 1 or last.startswith((";", "'"))
    return _bare(last) if is_title else ""


def _bare(line: str) -> str:
    title = line.lstrip("; ")
    if len(title) > 2 and title[0] == title[-1] and title[0] in "'\"":
        title = title[1:-1]
    return title if any(map(str.isalnum, title)) else ""


def _solutions(rows: tuple[str, ...], text: list[str]) -> tuple[str, ...]:
    """The stored moves that really solve the level. Their labels are not to be trusted."""
    blocks = [""]
    for line in text:
        if moves := _MOVES.fullmatch(line):
            blocks[-1] += moves[1]
        elif blocks[-1]:
            blocks.append("")
    solutions = []
    for block in filter(None, blocks):
        try:
            game = Game(Level(rows))
            game.play(block)
        except GridcadeError:
            continue
        if game.won:
            solutions.append(game.lurd)
    return tuple(solutions)
