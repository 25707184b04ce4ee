"""The bundled Sokoban levels."""

import dataclasses

from gridcade._core.language import tr
from gridcade.sokoban import Collection, load_collection


def campaign() -> Collection:
    """With its titles in the player's language."""
    levels = load_collection()
    titled = tuple(dataclasses.replace(level, title=tr(level.title)) for level in levels)
    return dataclasses.replace(levels, levels=titled, title=tr(levels.title))
