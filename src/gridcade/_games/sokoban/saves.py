"""Sokoban's saved games: their keys, and whether one can be played on from."""

import hashlib
import json
from contextlib import suppress
from typing import Any

from gridcade._core.geometry import BY_LETTER
from gridcade._store.fields import text_of
from gridcade._store.tables import BAD_ROW, Row, require
from gridcade.sokoban import Game, Level
from gridcade.sokoban._facade import RESTART, history_of, restore_history


def level_key(level: Level) -> str:
    """By content, so that renaming or reordering a file loses nothing."""
    return board_key(str(level))


def board_key(board: str) -> str:
    return hashlib.sha256(board.encode()).hexdigest()[:32]


def saved_level(state: dict[str, Any]) -> Level:
    return Level(tuple(text_of(state.get("board")).split("\n")), title=str(state.get("title")))


def check_save(row: Row) -> None:
    state = json.loads(row["state"])
    restore_history(Game(saved_level(state)), row["moves"], state["done"])
    require(row["key"] == level_key(saved_level(state)))


def rescue_save(row: Row) -> Row:
    """It keeps its history up to the first move that is impossible."""
    state = json.loads(row["state"])
    game = Game(saved_level(state))
    row = row | {"key": level_key(game.level)}
    with suppress(*BAD_ROW):
        check_save(row)
        return row
    for entry in row["moves"]:
        direction = BY_LETTER.get(entry.lower())
        if not (game.move(direction) if direction else entry == RESTART and game.restart()):
            break
    history, state["done"] = history_of(game)
    return row | {"state": json.dumps(state), "moves": history, "finished": game.won}
