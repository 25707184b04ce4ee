"""Plain-text collections: XSB, SOK, Boxoban, and boards pasted from wherever."""

import re
from collections.abc import Iterator

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade.sokoban._formats.boards import MAYBE_ROW, Board, find_boards
from gridcade.sokoban._formats.notes import (
    QUOTED,
    bare,
    join,
    take_snapshots,
    take_title,
    take_value,
)
from gridcade.sokoban._level import Collection, Level

# A comment block ends before the next opens, so one that was never closed swallows no board.
_PARTS = re.compile(
    r"^(?:(?i:[ \t]*+comment:[ \t]*+(?P<comment>[^\n]*+\n(?:(?![ \t]*+comment[:_-])[^\n]*+\n)*+)"
    rf"[ \t]*+comment[_-]end:?[ \t]*+\n)|(?P<rows>(?:{MAYBE_ROW})++))",
    re.MULTILINE,
)
_QUOTED_ROW = re.compile(r"^[ \t]*+>[ \t>_-]*+(?:#{3}|[0-9]+#|X{3})", re.MULTILINE)
_QUOTE = re.compile(r"^(?:[ \t]*+>)++", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[a-z]*+|```[ \t]*$", re.MULTILINE)
_MOST_GROWTH = 20_000_000  # Characters that run-length encoding may add to a whole file.


def read_sok(text: str) -> Collection:
    boards, texts = _split(_unwrapped(text) + "\n")
    if not boards:
        return Collection(())
    titles_follow = all(t and t[0][:1] == ";" and not any(t[1:]) for t in texts[1:])
    if titles_follow:
        titles: list[tuple[str, list[str]]] = [("", [])] * len(boards)
    else:
        take = _take_keys if _keys_come_first(texts) else take_title
        titles = [take(text) for text in texts[:-1]]
    header = texts[0]
    title = take_value(header, "collection") or take_value(header, "title") or ""
    author = take_value(header, "author") or ""
    game = take_value(header.copy(), "game")
    levels = []
    for (line, board), (name, facts), after in zip(boards, titles, texts[1:], strict=True):
        if titles_follow:
            name = bare(after.pop(0))
        if facts or game or any(after):
            levels.append(_annotated(board, line, name, [*facts, *after], game))
        else:
            levels.append(Level(tuple(board.rows), title=name, line=line, _fault=board.fault))
    return Collection(tuple(levels), title=title, author=author, notes=join(header))


def _keys_come_first(texts: list[list[str]]) -> bool:
    """Some files put "Title:" and its fellows above every board, and not below as SOK has it."""
    has_title = (take_value(text.copy(), "title") is not None for text in texts[:-1])
    return len(texts) > 2 and all(has_title) and take_value(texts[-1].copy(), "title") is None


def _take_keys(text: list[str]) -> tuple[str, list[str]]:
    start = max(n for n, line in enumerate(text) if take_value([line], "title") is not None)
    keys, text[start:] = text[start:], []
    return "", keys


def _annotated(board: Board, line: int, name: str, text: list[str], game: str | None) -> Level:
    title = take_value(text, "title")
    snapshots = take_snapshots(text)
    author = take_value(text, "author") or ""
    if title and name and name != title:
        text.insert(0, QUOTED + name)  # The key wins, and the line is kept as a note.
    game, fault = take_value(text.copy(), "game") or game, board.fault
    if game and game.lower() in ("hexoban", "trioban", "octoban", "multiban"):
        fault = tr("the level is for {game}, not Sokoban", game=game)
    return Level(
        tuple(board.rows),
        title=title or name,
        author=author,
        notes=join(text),
        snapshots=snapshots,
        line=line,
        _fault=fault,
    )


def _unwrapped(text: str) -> str:
    """Without the marks of a mail or a chat. No line goes, so line numbers stay true."""
    if ">" in text and _QUOTED_ROW.search(text):
        text = _QUOTE.sub("", text)
    return _FENCE.sub("", text) if "```" in text or "~~~" in text else text


def _split(text: str) -> tuple[list[tuple[int, Board]], list[list[str]]]:
    """The boards with their line numbers; and the text before the first, then after each."""
    boards: list[tuple[int, Board]] = []
    texts: list[list[str]] = [[]]
    done, line, size = 0, 1, 0
    for part in _PARTS.finditer(text):
        start, end = part.span()
        texts[-1] += _notes(text[done:start])
        line += text.count("\n", done, start)
        if block := part["rows"]:
            lines, used = None, 0
            for board in find_boards(block):
                if board.start > used:
                    lines = lines or block.split("\n")
                    texts[-1] += map(str.strip, lines[used : board.start])
                boards.append((line + board.start, board))
                texts.append([])
                used = board.end
                size += sum(map(len, board.rows))
            if size > end + _MOST_GROWTH:
                raise GridcadeError(
                    tr("its boards expand past the limit of 20 MB more than the file"), line=line
                )
            if used < block.count("\n"):
                texts[-1] += map(str.strip, block.split("\n")[used:-1])
        else:
            texts[-1] += _quoted(part["comment"])
        done, line = end, line + text.count("\n", start, end)
    texts[-1] += _notes(text[done:])
    return boards, texts


def _notes(text: str) -> list[str]:
    return [line for line in map(str.strip, text.split("\n")[:-1]) if line[:2] != "::"]


def _quoted(comment: str) -> Iterator[str]:
    return (QUOTED + line.rstrip() for line in comment.removeprefix("\n").split("\n")[:-1])
