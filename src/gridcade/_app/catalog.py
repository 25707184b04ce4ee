"""The games on the home screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gridcade._app.screen import Context, Screen
from gridcade._app.screens.snake_title import SnakeTitle
from gridcade._app.screens.sokoban_play import SokobanPlay
from gridcade.snake._variant import VARIANTS, load_variant
from gridcade.sokoban import load_collection


class Entry(NamedTuple):
    id: str
    group: str
    title: str
    description: str
    open: Callable[[Context], Screen]


def catalog() -> list[Entry]:
    return [*map(_snake, VARIANTS), _SOKOBAN]


def _snake(name: str) -> Entry:
    variant = load_variant(name)
    open_title = partial(SnakeTitle, variant=variant)
    return Entry(name, "Snake", variant.title, variant.description, open_title)


_SOKOBAN = Entry(
    "sokoban",
    "Puzzle",
    "Sokoban",
    "Push every box onto a goal. You can push, but never pull.",
    lambda context: SokobanPlay(context, load_collection()),
)
