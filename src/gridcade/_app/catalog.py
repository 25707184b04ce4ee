"""The games on the home screen."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from gridcade._app.boards import Board
from gridcade._app.opening import open_levels
from gridcade._app.picture import snake_card, sokoban_card
from gridcade._app.screen import Context, Screen
from gridcade._app.screens.snake_title import SnakeTitle
from gridcade.snake._variant import VARIANTS, load_variant


class Entry(NamedTuple):
    id: str
    group: str
    title: str
    description: str
    picture: Callable[[], Board]
    open: Callable[[Context], Screen]


def catalog() -> list[Entry]:
    return [*map(_snake, VARIANTS), _SOKOBAN]


def _snake(name: str) -> Entry:
    variant = load_variant(name)
    open_title = partial(SnakeTitle, variant=variant)
    picture = cache(partial(snake_card, variant))
    return Entry(name, "Snake", variant.title, variant.description, picture, open_title)


_SOKOBAN = Entry(
    "sokoban",
    "Puzzle",
    "Sokoban",
    "Push every box onto a goal. You can push, but never pull.",
    cache(sokoban_card),
    partial(open_levels, file=None),
)
