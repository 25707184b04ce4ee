"""What Continue offers for a saved Sokoban level, which is never a level that is solved.

The home screen uses this module, so it reads no level file and does not import the rules.
"""

import os
import sqlite3
from collections.abc import Iterator
from itertools import chain
from typing import Any

from gridcade._core.language import tr
from gridcade._core.text import shown
from gridcade._games.sokoban.labels import DIFFICULTY_TITLES, Place, collection_name, label
from gridcade._games.sokoban.library import catalogue
from gridcade._store.saves import Save


def to_continue(db: sqlite3.Connection, save: Save, state: dict[str, Any]) -> Save | None:
    """Return what Continue offers in the collection of `save`, or None if it is all solved.

    That is `save` itself if its level is unsolved and was the last one open. Or else it is a copy
    that is marked as finished, which opens the first unsolved level from the bookmark on.
    """
    if endless := state.get("endless"):
        name = f"{tr('Endless')}, {tr(DIFFICULTY_TITLES[endless])}"
        return save._replace(label=name) if save.finished else save
    file, place = state["file"], Place(*state["place"])
    is_unsolved, is_bundled = not (save.finished or catalogue.is_solved(db, save.key)), file is None
    if not (is_bundled or os.path.exists(file)):  # noqa: PTH110 - never raises
        return save if is_unsolved else None
    path = file or catalogue.BUNDLED
    part = place.collection if is_bundled else state.get("part", "")
    mark = catalogue.bookmark_of(db, path, part)
    if is_unsolved and (mark is None or mark.key == save.key or mark.opened <= save.updated):
        return save
    contents = catalogue.contents_of(db, path, part)
    if contents is None or not contents.is_counted:
        name = shown(collection_name(place.collection, is_bundled))
        text = tr("{collection}, the next unsolved level", collection=name)
        return save._replace(label=text, finished=True) if place.total > 1 else None
    summary, solved = contents.collections[0], catalogue.solved_keys(db)
    keys = summary.level_keys()
    key, start = (mark.key, mark.place - 1) if mark else (save.key, place.number - 1)
    if key in keys and keys[start : start + 1] != [key]:
        start = keys.index(key)
    for index in onwards(start, len(keys)):
        if keys[index] and keys[index] not in solved:
            place = Place(summary.title, index + 1, len(keys))
            text = label(place, summary.level_titles()[index], "", False, is_bundled)
            return save._replace(label=text, finished=True)
    return None


def onwards(start: int, count: int) -> Iterator[int]:
    """Yield each index below `count` once, from `start` to the end and then from the beginning."""
    start = max(0, min(start, count - 1))
    return chain(range(start, count), range(start))
