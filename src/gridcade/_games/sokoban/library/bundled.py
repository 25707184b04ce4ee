"""The bundled Sokoban levels, with their titles in the player's language."""

import dataclasses
from functools import cache
from pathlib import Path

from gridcade._core.files import CONTENT
from gridcade._core.language import tr
from gridcade.sokoban import Collection, Level, load_collection

WAREHOUSES = CONTENT / "levels" / "warehouses.sok"


def campaign() -> Collection:
    return _translated(_in_english(None))


def warehouses() -> Collection:
    return _translated(_in_english(WAREHOUSES))


def in_english() -> tuple[Collection, Collection]:
    return _in_english(None), _in_english(WAREHOUSES)


def bundled(english_title: str) -> Collection:
    return warehouses() if english_title == _in_english(WAREHOUSES).title else campaign()


def english_titles(level: Level) -> tuple[str, str] | None:
    """Return the English titles of a bundled level's collection and of the level, or None."""
    return _titles_in(None).get(level) or _titles_in(WAREHOUSES).get(level)


@cache
def _in_english(path: Path | None) -> Collection:
    return load_collection(path)


@cache
def _titles_in(path: Path | None) -> dict[Level, tuple[str, str]]:
    levels = _in_english(path)
    return {level: (levels.title, level.title) for level in levels}


def _translated(levels: Collection) -> Collection:
    titled = tuple(dataclasses.replace(level, title=tr(level.title)) for level in levels)
    return dataclasses.replace(levels, levels=titled, title=tr(levels.title))
