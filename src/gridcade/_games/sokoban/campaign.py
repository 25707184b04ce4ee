"""The bundled Sokoban levels, with their titles in the player's language."""

import dataclasses

from gridcade._core.files import CONTENT
from gridcade._core.language import tr
from gridcade.sokoban import Collection, load_collection

WAREHOUSES = CONTENT / "levels" / "warehouses.sok"


def campaign() -> Collection:
    return _translated(load_collection())


def warehouses() -> Collection:
    return _translated(load_collection(WAREHOUSES))


def _translated(levels: Collection) -> Collection:
    titled = tuple(dataclasses.replace(level, title=tr(level.title)) for level in levels)
    return dataclasses.replace(levels, levels=titled, title=tr(levels.title))
