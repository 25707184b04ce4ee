"""Reading collections of levels."""

import dataclasses
import os
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.files import CONTENT, MB, StrPath, read_text, split_lines
from gridcade.sokoban._formats.xsb import read_xsb
from gridcade.sokoban._level import Collection

MAX_FILE = 200 * MB
STARTER = CONTENT / "levels" / "starter.sok"


def parse_collection(text: str) -> Collection:
    """Read levels from text, in XSB or the #PXO alphabet."""
    collection = read_xsb(split_lines(text))
    if not collection.levels:
        raise GridcadeError("no Sokoban level found; a level is three rows or more, walled with #")
    return collection


def load_collection(path: StrPath | None = None) -> Collection:
    """Read a level file or, with no path, the starter levels."""
    path = STARTER if path is None else path
    text = read_text(path, MAX_FILE)
    try:
        collection = parse_collection(text)
    except GridcadeError as error:
        raise GridcadeError(error.cause, os.fspath(path), error.line) from None
    return dataclasses.replace(collection, title=collection.title or Path(path).stem)
