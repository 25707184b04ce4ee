"""The map files that the player has made or opened."""

import os

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._ui.context import Context
from gridcade.snake import Map, load_map
from gridcade.snake._facade import bundled_map, bundled_maps

_KEY = "snake maps"
_MOST = 30


def own_maps(context: Context) -> list[str]:
    """Their paths, the latest first. A file may have gone or been spoilt since."""
    paths = context.choices.get(_KEY)
    if not isinstance(paths, list):
        return []
    return [path for path in paths if isinstance(path, str)][:_MOST]


def remember_map(context: Context, file: str) -> str:
    """Returns the path by which it is remembered."""
    path = os.path.abspath(file)  # noqa: PTH100 - links stay as they are
    others = [other for other in own_maps(context) if other != path]
    context.choices.set(_KEY, [path, *others][:_MOST])
    return path


def map_from(source: str) -> Map:
    """By a bundled map's name, or by a path that was remembered."""
    if source in bundled_maps():
        return bundled_map(source)
    if not os.path.isfile(source):  # noqa: PTH113 - never raises. A pipe would make the menu wait.
        raise GridcadeError(tr("the map file is no longer there"), source)
    return load_map(source)
