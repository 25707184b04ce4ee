"""Snake's `GameSpec`, through which the rest of the program lists and opens the game.

Every start loads this module, so it imports the rest of the game only when that is opened.
"""

from __future__ import annotations

import tomllib
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from gridcade._core.files import CONTENT
from gridcade._core.language import later, tr
from gridcade._ui.actions import EVERYWHERE, Action
from gridcade._ui.settings import Switch
from gridcade._ui.spec import Entry, GameSpec

if TYPE_CHECKING:
    from collections.abc import Callable

    from gridcade._editor.document import Document
    from gridcade._store.saves import Save
    from gridcade._store.store import Store
    from gridcade._store.versions import SqlFunctions
    from gridcade._ui.board import Board
    from gridcade._ui.context import Context
    from gridcade._ui.replays import Replay
    from gridcade._ui.scoreboard import Scoreboard
    from gridcade._ui.screen import Screen


VARIANTS_AT_HOME = ("arcade", "classic", "square", "wrap", "molt", "fill")
# The keys that a game listens for, and the one switch that Snake adds to the settings.
IN_SNAKE = (*EVERYWHERE, Action.PAUSE, Action.SPEED, Action.HOOD, Action.STEP)
FORGIVE_REVERSE = Switch(
    "forgive_reverse",
    later("Forgive the reverse key"),
    "Whether turning straight back is ignored even in the variants where it is fatal.",
    default=False,
)


class SnakeSpec(GameSpec):
    """Snake's entries on the home screen, and the ways to open its saves, replays and files."""

    name = "snake"
    key_groups = (IN_SNAKE,)
    switches = (FORGIVE_REVERSE,)
    file_suffixes = (".toml",)

    def entries(self) -> list[Entry]:
        stages = tr("Snake in stages: eat, get out, earn stars.")
        daily = tr("A new game each day, the same for all.")
        versus = tr("Against friends or bots, or watch the autopilot.")
        learn = tr("See how a snake is kept in memory, one move at a time.")
        return [
            Entry("stages", tr("Snake"), tr("Campaign"), stages, _card("stages"), _open_stages),
            *map(_variant_entry, VARIANTS_AT_HOME),
            Entry("daily", tr("Snake"), tr("Daily"), daily, _card("daily"), _open_daily),
            Entry("versus", tr("Snake"), tr("Versus"), versus, None, _open_versus),
            Entry("learn", tr("Snake"), tr("Learn"), learn, None, _open_learn),
        ]

    def open_save(self, context: Context, save: Save, state: dict[str, Any], moves: str) -> Screen:
        from gridcade._games.snake.solo.title import open_save

        return open_save(context, save, state, moves)

    def label_of_save(self, save: Save, state: dict[str, Any]) -> str:
        from gridcade._games.snake.records.labels import label_of_save

        return label_of_save(save, state)

    def bests(self, store: Store) -> dict[str, str]:
        from gridcade._games.snake.records.bests import home_bests

        return home_bests(store, VARIANTS_AT_HOME)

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

    def document_type(self) -> type[Document]:
        from gridcade._games.snake.editing.maps import SnakeMap

        return SnakeMap


def _variant_entry(name: str) -> Entry:
    file = tomllib.loads((CONTENT / "variants" / f"{name}.toml").read_text("utf-8"))
    title, about = tr(file["title"]), tr(file["description"])
    return Entry(name, tr("Snake"), title, about, _card(name), partial(_open_variant, name))


def _card(entry_id: str) -> Callable[[], Board]:
    @cache
    def picture() -> Board:
        from gridcade._games.snake.pictures import home_card

        return home_card(entry_id)

    return picture


def _open_variant(source: str, context: Context) -> Screen:
    from gridcade._games.snake.solo.title import SnakeTitle
    from gridcade.snake._facade import load_variant

    return SnakeTitle(context, load_variant(source))


def _open_stages(context: Context) -> Screen:
    from gridcade._games.snake.campaign.stage_select import StageSelect

    return StageSelect(context)


def _open_daily(context: Context) -> Screen:
    from gridcade._games.snake.solo.title import DailyTitle

    return DailyTitle(context)


def _open_versus(context: Context) -> Screen:
    from gridcade._games.snake.match.setup import MatchSetup

    return MatchSetup(context)


def _open_learn(context: Context) -> Screen:
    from gridcade._games.snake.learn.screen import LearnScreen

    return LearnScreen(context)
