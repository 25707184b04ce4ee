"""A Sokoban level's details: its notes, error message and par, and its text or link for copying."""

import re
from collections.abc import Container, Sequence
from urllib.parse import quote

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade.sokoban import Collection, Level
from gridcade.sokoban._facade import SokWriter, count_pushes, refusal, value_of


def note(level: Level, key: str) -> str:
    """The translated value of a line such as "Chapter: ..." in the level's notes, if any."""
    value = value_of(level.notes.split("\n"), key)
    return tr(value) if value else ""


def file_of(levels: Collection, index: int) -> str:
    """The name of a level's file, if its collection is made of several, or else nothing."""
    return (levels[index].file or "") if levels[0].file != levels[-1].file else ""


def fault_of(level: Level) -> str:
    """Why the level cannot be played, with its line and, in an archive or a folder, its file."""
    fault = str(refusal(level))
    return tr("{sentence}.", sentence=fault) if level.file else sentence(fault)


def level_text(level: Level, usual_author: str) -> str:
    """The level in SOK format, for the clipboard. `usual_author` stands in if it has no author."""
    bare = Level(level.rows, title=level.title, author=level.author or usual_author)
    return SokWriter().level(bare).lstrip("\n")


def par(level: Level, own: Container[str] = ()) -> tuple[int, int] | None:
    """The moves and pushes of the file's solution with the fewest pushes, leaving out `own`."""
    lengths = ((len(moves), count_pushes(moves)) for moves in level.solutions if moves not in own)
    return min(lengths, key=lambda pair: pair[::-1], default=None)


def matches_par(par: tuple[int, int] | None, moves: int, pushes: int) -> bool:
    """Whether a solution has no more moves, or no more pushes, than a level's par."""
    return par is not None and (moves <= par[0] or pushes <= par[1])


def level_fragment(rows: Sequence[str]) -> str:
    """Return what follows the `#` in a level's link: XSB rows joined by `|`, with `-` floor."""
    return "level=" + quote("|".join(map(str.rstrip, rows)).replace(" ", "-"), safe="|")


def linked_level(text: str) -> Level:
    """Return the level in a link's decoded text. Raises if it cannot be played."""
    level = Level(tuple(re.sub("[-_]", " ", text.strip("|")).split("|")))
    if level.error:
        raise GridcadeError(tr("the link's level cannot be played: {cause}", cause=level.error))
    return level
