"""What is on the home screen."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from gridcade._app.boards import Board
from gridcade._app.context import Context
from gridcade._app.daily import daily_title
from gridcade._app.opening import open_levels
from gridcade._app.picture import daily_card, snake_card, sokoban_card
from gridcade._app.screen import Screen
from gridcade._app.screens.collection_list import Collections
from gridcade._app.screens.endless import EndlessMenu
from gridcade._app.screens.match_setup import MatchSetup
from gridcade._app.screens.saved_games import SavedGames
from gridcade._app.screens.scores import Scores
from gridcade._app.screens.settings import SettingsScreen
from gridcade._app.screens.snake_title import SnakeTitle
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
        Entry("daily", tr("Snake"), tr("Daily"), about, cache(daily_card), daily_title),
        Entry(
            "versus",
            tr("Snake"),
            tr("Versus"),
            tr("Against friends or bots, or watch the autopilot."),
            None,
            MatchSetup,
        ),
        _sokoban(),
        Entry(
            "endless",
            tr("Puzzle"),
            tr("Endless"),
            tr("New levels, made as you play."),
            None,
            EndlessMenu,
        ),
        Entry(
            "levels",
            tr("Puzzle"),
            tr("Levels"),
            tr("Browse collections, and open your own files."),
            None,
            Collections,
        ),
        Entry(
            "editor", tr("More"), tr("Editor"), tr("Draw your own levels and maps."), None, _editor
        ),
        Entry(
            "saved",
            tr("More"),
            tr("Saved"),
            tr("Games that you left unfinished."),
            None,
            SavedGames,
        ),
        Entry(
            "scores",
            tr("More"),
            tr("Scores"),
            tr("High scores, best solutions and replays."),
            None,
            Scores,
        ),
        Entry(
            "settings",
            tr("More"),
            tr("Settings"),
            tr("Your name, speed, sound and keys."),
            None,
            SettingsScreen,
        ),
    ]


def _editor(context: Context) -> Screen:
    from gridcade._app.screens.editor_start import EditorStart  # Late, to keep start-up quick.

    return EditorStart(context)


def _snake(name: str) -> Entry:
    variant = load_variant(name)
    open_title = partial(SnakeTitle, variant=variant)
    picture = cache(partial(snake_card, variant))
    return Entry(name, tr("Snake"), tr(variant.title), tr(variant.description), picture, open_title)


def _sokoban() -> Entry:
    about = tr("Push every box onto a goal. You can push, but never pull.")
    open_campaign = partial(open_levels, file=None)
    return Entry("sokoban", tr("Puzzle"), tr("Sokoban"), about, cache(sokoban_card), open_campaign)
