"""What is on the home screen."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import NamedTuple

from gridcade._app.boards import Board
from gridcade._app.context import Context
from gridcade._app.picture import daily_card, snake_card, sokoban_card
from gridcade._app.screen import Screen
from gridcade._core.language import tr
from gridcade.snake._variant import VARIANTS, load_variant


class Entry(NamedTuple):
    id: str
    group: str
    title: str
    description: str
    picture: Callable[[], Board] | None
    open: Callable[[Context], Screen]


def catalog() -> list[Entry]:
    snakes = list(map(_snake, VARIANTS))
    about = tr("One game of Arcade a day, the same for you and your friends.")
    return [
        *snakes,
        Entry(
            "daily",
            tr("Snake"),
            tr("Daily"),
            about,
            cache(daily_card),
            opener("daily", "daily_title"),
        ),
        Entry(
            "versus",
            tr("Snake"),
            tr("Versus"),
            tr("Against friends or bots, or watch the autopilot."),
            None,
            opener("screens.match_setup", "MatchSetup"),
        ),
        _sokoban(),
        Entry(
            "endless",
            tr("Puzzle"),
            tr("Endless"),
            tr("New levels, made as you play."),
            None,
            opener("screens.endless", "EndlessMenu"),
        ),
        Entry(
            "levels",
            tr("Puzzle"),
            tr("Levels"),
            tr("Browse collections, and open your own files."),
            None,
            opener("screens.collection_list", "Collections"),
        ),
        Entry(
            "editor",
            tr("More"),
            tr("Editor"),
            tr("Draw your own levels and maps."),
            None,
            opener("screens.editor_start", "EditorStart"),
        ),
        Entry(
            "saved",
            tr("More"),
            tr("Saved"),
            tr("Games that you left unfinished."),
            None,
            opener("screens.saved_games", "SavedGames"),
        ),
        Entry(
            "scores",
            tr("More"),
            tr("Scores"),
            tr("High scores, best solutions and replays."),
            None,
            opener("screens.scores", "Scores"),
        ),
        Entry(
            "settings",
            tr("More"),
            tr("Settings"),
            tr("Your name, speed, sound and keys."),
            None,
            opener("screens.settings", "SettingsScreen"),
        ),
    ]


def opener(module: str, name: str, **options: object) -> Callable[[Context], Screen]:
    """The module is imported only when its screen is opened, to keep start-up quick."""

    def open_screen(context: Context) -> Screen:
        screen: Screen = getattr(import_module(f"gridcade._app.{module}"), name)(context, **options)
        return screen

    return open_screen


def _snake(name: str) -> Entry:
    variant = load_variant(name)
    open_title = opener("screens.snake_title", "SnakeTitle", variant=variant)
    picture = cache(partial(snake_card, variant))
    return Entry(name, tr("Snake"), tr(variant.title), tr(variant.description), picture, open_title)


def _sokoban() -> Entry:
    about = tr("Push every box onto a goal. You can push, but never pull.")
    open_campaign = opener("opening", "open_levels", file=None)
    return Entry("sokoban", tr("Puzzle"), tr("Sokoban"), about, cache(sokoban_card), open_campaign)
