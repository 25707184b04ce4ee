"""The error that bad input raises, and help for wording it."""

import os
from collections.abc import Iterable

from gridcade._core.language import tr

_shows_folders = True


class GridcadeError(ValueError):
    """Bad input. `str(error)` is one line that names the cause and, if known, file and line."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        line = tr("line {line}", line=self.line) if self.line else ""
        place = ", ".join(filter(None, [self.file and shown_path(self.file), line]))
        return f"{place}: {self.cause}" if place else self.cause


def show_folders(is_on: bool) -> None:
    """Say whether messages give whole paths. In a browser the folders are none of the player's."""
    global _shows_folders
    _shows_folders = is_on


def shown_path(path: str | os.PathLike[str]) -> str:
    """A path as a message shows it: whole, or only the file's name."""
    return os.fspath(path) if _shows_folders else os.path.basename(path)  # noqa: PTH119


def quote(value: object) -> str:
    """A user's value as a message shows it: escaped, and cut if it is long."""
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that `name` is not a known `kind`, and offer the nearest name or else all of them."""
    from difflib import get_close_matches  # Imported late to keep start-up quick.

    names = list(known)
    if nearest := get_close_matches(str(name)[:100].lower(), names, n=1):
        advice = tr("did you mean {nearest!r}?", nearest=nearest[0])
    else:
        advice = tr("choose from {names}", names=", ".join(names))
    return tr("unknown {kind} {name}; {advice}", kind=tr(kind), name=quote(name), advice=advice)
