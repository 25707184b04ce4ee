"""Snake's `GameSpec`, through which the rest of the program lists and opens the game.

Every start loads this module, so it imports the rest of the game only when that is opened.
"""

from __future__ import annotations

from functools import cache, partial
from typing import TYPE_CHECKING, Any

from gridcade._core.language import later, tr
from gridcade._ui.actions import EVERYWHERE, Action
from gridcade._ui.settings import Switch
from gridcade._ui.spec import Entry, GameSpec, MenuPage, Section, opener

if TYPE_CHECKING:
    from collections.abc import Callable

    from gridcade._editor.document import Document
    from gridcade._games.snake.solo.title import SnakeTitle
    from gridcade._store.saves import Save
    from gridcade._store.store import Store
    from gridcade._store.versions import SqlFunctions
    from gridcade._ui.board import Board
    from gridcade._ui.context import Context
    from gridcade._ui.replays import Replay
    from gridcade._ui.scoreboard import Scoreboard
    from gridcade._ui.screen import Screen


# The title of each of the original Snakes, and what sets it apart.
_ORIGINALS = {
    "classic": (later("Classic"), later("The console game: no second chances.")),
    "square": (later("Square"), later("The classroom game: black blocks on white.")),
    "wrap": (later("Wrap"), later("The phone game: out one edge, in the other.")),
    "molt": (later("Molt"), later("The survival game: 30 mice and your old skin.")),
}
# The keys that a game listens for, and the one switch that Snake adds to the settings.
IN_SNAKE = (*EVERYWHERE, Action.PAUSE, Action.SPEED, Action.HOOD, Action.STEP)
FORGIVE_REVERSE = Switch(
    "forgive_reverse",
    later("Forgive the reverse key"),
    "Whether turning straight back is ignored even in the variants where it is fatal.",
    default=False,
)
_open_stages = opener("gridcade._games.snake.campaign.stage_select:StageSelect")
_open_daily = opener("gridcade._games.snake.solo.title:DailyTitle")
_open_versus = opener("gridcade._games.snake.match.setup:MatchSetup")


class SnakeSpec(GameSpec):
    """Snake's page, and the ways to open its saves, replays and files."""

    name = "snake"
    key_groups = (IN_SNAKE,)
    switches = (FORGIVE_REVERSE,)
    file_suffixes = (".toml",)

    def page(self) -> MenuPage:
        gentle = tr("Arcade: a forgiving game that starts slowly.")
        stages = tr("Snake in stages: eat, get out, earn stars.")
        daily = tr("A new game each day, the same for all.")
        versus = tr("A match against bots or friends.")
        network = tr("Host a match for friends, or join theirs.")
        twists = tr("Change Arcade's map, twists and speed.")
        fill = tr("Start as one cell, and fill all 900.")
        modes = (
            Entry("stages", tr("Campaign"), stages, _open_stages),
            Entry("daily", tr("Daily"), daily, _open_daily),
            Entry("versus", tr("Versus"), versus, _open_versus),
            Entry("network", tr("Network"), network, _open_network, needs_network=True),
            Entry("arcade", tr("Maps and twists"), twists, partial(_open_variant, "arcade")),
            Entry("fill", tr("Fill"), fill, partial(_open_variant, "fill")),
        )
        originals = [
            Entry(name, tr(title), tr(about), partial(_open_variant, name), picture(name))
            for name, (title, about) in _ORIGINALS.items()
        ]
        return MenuPage(
            tr("Snake"),
            tr("Eat and grow: alone, in the daily game, or against bots and friends."),
            Entry("play", tr("Play"), gentle, _play_arcade),
            (Section(modes), Section(originals, tr("The four originals"))),
            picture("snake"),
        )

    def open_save(self, context: Context, save: Save, state: dict[str, Any], moves: str) -> Screen:
        from gridcade._games.snake.solo.title import open_save

        return open_save(context, save, state, moves)

    def label_of_save(self, save: Save, state: dict[str, Any]) -> str:
        from gridcade._games.snake.records.labels import label_of_save

        return label_of_save(save, state)

    def bests(self, store: Store) -> dict[str, str]:
        from gridcade._games.snake.records.bests import page_bests

        return page_bests(store, ("arcade", "fill", *_ORIGINALS))

    def read_replay(self, data: dict[str, Any]) -> Replay:
        from gridcade._games.snake.match.replays import read_match_replay
        from gridcade._games.snake.records.replays import read_replay

        return read_match_replay(data) if "match" in data else read_replay(data)

    def scoreboard(self) -> Scoreboard:
        from gridcade._games.snake.records.scores import SCORES, SnakeScoreboard

        return SnakeScoreboard(SCORES)

    def sql_functions(self) -> SqlFunctions:
        from gridcade._games.snake.records import migrations

        return {
            "snake_stage_note": migrations.stage_note,
            "snake_save_state": migrations.save_state,
        }

    def open_file(self, context: Context, path: str) -> Screen:
        from gridcade._games.snake.solo.title import open_rules_file

        return open_rules_file(context, path)

    def open_link(self, context: Context, fields: dict[str, str]) -> Screen | None:
        return _open_daily(context) if "daily" in fields else None

    def document_type(self) -> type[Document]:
        from gridcade._games.snake.editing.maps import SnakeMap

        return SnakeMap


@cache
def picture(name: str) -> Callable[[], Board]:
    @cache
    def picture() -> Board:
        from gridcade._games.snake.menu_pictures import menu_picture

        return menu_picture(name)

    return picture


def _open_variant(source: str, context: Context) -> SnakeTitle:
    from gridcade._games.snake.solo.title import SnakeTitle
    from gridcade.snake._facade import load_variant

    return SnakeTitle(context, load_variant(source))


def _play_arcade(context: Context) -> Screen:
    return _open_variant("arcade", context).new_play()


def _open_network(context: Context) -> Screen:
    from gridcade._games.snake.match.setup import MatchSetup

    return MatchSetup(context).host_or_join()
