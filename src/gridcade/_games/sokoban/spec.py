"""Sokoban's `GameSpec`, which plugs it into the program. Late imports keep start-up quick."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade._games.sokoban.actions import (
    IN_COLLECTION,
    IN_SOKOBAN,
    TOOLS,
    WARNINGS,
    WHEEL_UNDOES,
    SokobanAction,
)
from gridcade._ui.files import Wanted
from gridcade._ui.screen import Replace
from gridcade._ui.spec import Entry, GameSpec, MenuPage, Section, opener

if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable

    from gridcade._editor.document import Document
    from gridcade._store.saves import Save
    from gridcade._store.versions import SqlFunctions
    from gridcade._ui.board import Board
    from gridcade._ui.context import Context
    from gridcade._ui.replays import Replay
    from gridcade._ui.scoreboard import Scoreboard
    from gridcade._ui.screen import Screen


_PICTURES = {
    "sokoban": (" #######", "##  # *#", "# @$ . #", "#  # $ #", "#.    ##", "#######"),
    "levels": ("#########", "#*  #  *#", "#  @$ . #", "#*  #  *#", "#########"),
    "file": ("  #####", "###  .###", "#@ $ $ .#", "###   ###", "  #####"),
    "endless": ("#######", "#.  $ ###", "# #@# $.#", "#     ###", "#######"),
}
_open_endless = opener("gridcade._games.sokoban.play.endless:EndlessMenu")
_open_collections = opener("gridcade._games.sokoban.library.collections:Collections")


class SokobanSpec(GameSpec):
    """Sokoban's page, and the ways to its screens, scores and editor."""

    name = "sokoban"
    actions = (*TOOLS, SokobanAction.NEXT_UNSOLVED)
    key_groups = (IN_SOKOBAN, IN_COLLECTION)
    switches = (WARNINGS, WHEEL_UNDOES)
    file_suffixes = ("",)  # Level files go by every kind of name.

    def page(self) -> MenuPage:
        campaign = tr("The campaign: it starts easy, and keeps your place.")
        levels = tr("Browse the collections, and see how far you are in each.")
        file = tr("Play levels from an XSB, SOK or SLC file, a zip or a folder.")
        endless = tr("New levels, made as you play.")
        ways = (
            Entry("levels", tr("Levels"), levels, _open_collections, _picture("levels")),
            Entry("file", tr("Open your own file"), file, self._pick_file, _picture("file")),
            Entry("endless", tr("Endless"), endless, _open_endless, _picture("endless")),
        )
        return MenuPage(
            tr("Sokoban"),
            tr("Push every box onto a goal. You can push, but never pull."),
            Entry("play", tr("Play"), campaign, _open_campaign),
            (Section(ways),),
            _picture("sokoban"),
        )

    def open_save(self, context: Context, save: Save, state: dict[str, Any], moves: str) -> Screen:
        from gridcade._games.sokoban.library.opening import open_saved

        return open_saved(context, save, state)

    def label_of_save(self, save: Save, state: dict[str, Any]) -> str:
        from gridcade._games.sokoban.labels import label_of_save

        return label_of_save(save, state)

    def to_continue(self, db: sqlite3.Connection, save: Save, state: dict[str, Any]) -> Save | None:
        from gridcade._games.sokoban.library.continuing import to_continue

        return to_continue(db, save, state)

    def read_replay(self, data: dict[str, Any]) -> Replay:
        from gridcade._games.sokoban.records.replays import read_replay

        return read_replay(data)

    def scoreboard(self) -> Scoreboard:
        from gridcade._games.sokoban.records.scoreboard import BestSolutions

        return BestSolutions()

    def sql_functions(self) -> SqlFunctions:
        from gridcade._games.sokoban import migrations

        return {
            "sokoban_snapshot_key": migrations.snapshot_key,
            "sokoban_save_key": migrations.save_key,
            "sokoban_save_state": migrations.save_state,
        }

    def open_file(self, context: Context, path: str) -> Screen:
        from gridcade._games.sokoban.library.opening import open_levels

        return open_levels(context, path)

    def open_link(self, context: Context, fields: dict[str, str]) -> Screen | None:
        from gridcade._games.sokoban.library.opening import open_linked

        return open_linked(context, fields["level"]) if "level" in fields else None

    def document_type(self) -> type[Document]:
        from gridcade._games.sokoban.editing.document import Levels

        return Levels

    def _pick_file(self, context: Context) -> Screen:
        wanted = Wanted(tr("Levels"), takes_folders=True)
        return context.files.pick(wanted, lambda path: Replace(self.open_file(context, path)))


@cache
def _picture(name: str) -> Callable[[], Board]:
    @cache
    def picture() -> Board:
        from gridcade._games.sokoban.board import SokobanBoard
        from gridcade.sokoban import Game, Level

        board = SokobanBoard(Game(Level(_PICTURES[name])))
        board.facing = Direction.RIGHT
        return board

    return picture


def _open_campaign(context: Context) -> Screen:
    from gridcade._games.sokoban.library.opening import open_levels

    return open_levels(context, None)
