"""The bundled Sokoban levels, with their titles in the player's language."""

import dataclasses
from functools import cache

from gridcade._core.files import CONTENT
from gridcade._core.language import tr
from gridcade.sokoban import Collection, Level, load_collection

WAREHOUSES = CONTENT / "levels" / "warehouses.sok"


def campaign() -> Collection:
    return _translated(load_collection())


def warehouses() -> Collection:
    return _translated(load_collection(WAREHOUSES))


@cache
def english_titles() -> dict[Level, tuple[str, str]]:
    """Each bundled level's collection and its own title, as their files have them."""
    bundled = load_collection(), load_collection(WAREHOUSES)
    return {level: (levels.title, level.title) for levels in bundled for level in levels}


def _translated(levels: Collection) -> Collection:
    titled = tuple(dataclasses.replace(level, title=tr(level.title)) for level in levels)
    return dataclasses.replace(levels, levels=titled, title=tr(levels.title))
