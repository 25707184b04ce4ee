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
from gridcade._ui.spec import Entry, GameSpec, opener

if TYPE_CHECKING:
    import sqlite3

    from gridcade._editor.document import Document
    from gridcade._store.saves import Save
    from gridcade._store.versions import SqlFunctions
    from gridcade._ui.board import Board
    from gridcade._ui.context import Context
    from gridcade._ui.replays import Replay
    from gridcade._ui.scoreboard import Scoreboard
    from gridcade._ui.screen import Screen


_CARD = ("########", "#  #  *#", "# @$ . #", "##    ##", " ######")
_open_endless = opener("gridcade._games.sokoban.play.endless:EndlessMenu")
_open_collections = opener("gridcade._games.sokoban.library.collections:Collections")


class SokobanSpec(GameSpec):
    """Sokoban's entries on the home screen, and the ways to its screens, scores and editor."""

    name = "sokoban"
    actions = (*TOOLS, SokobanAction.NEXT_UNSOLVED)
    key_groups = (IN_SOKOBAN, IN_COLLECTION)
    switches = (WARNINGS, WHEEL_UNDOES)
    file_suffixes = ("",)  # Level files go by every kind of name.

    def entries(self) -> list[Entry]:
        group = tr("Puzzle")
        rules = tr("Push every box onto a goal. You can push, but never pull.")
        endless = tr("New levels, made as you play.")
        levels = tr("Browse collections, and open your own files.")
        return [
            Entry("sokoban", group, tr("Sokoban"), rules, cache(_card), _open_campaign),
            Entry("endless", group, tr("Endless"), endless, None, _open_endless),
            Entry("levels", group, tr("Levels"), levels, None, _open_collections),
        ]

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

    def document_type(self) -> type[Document]:
        from gridcade._games.sokoban.editing.document import Levels

        return Levels


def _card() -> Board:
    from gridcade._games.sokoban.board import SokobanBoard
    from gridcade.sokoban import Game, Level

    board = SokobanBoard(Game(Level(_CARD)))
    board.facing = Direction.RIGHT
    return board


def _open_campaign(context: Context) -> Screen:
    from gridcade._games.sokoban.library.opening import open_levels

    return open_levels(context, None)
