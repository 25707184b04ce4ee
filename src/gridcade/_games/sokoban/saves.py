"""Sokoban's saved games: their keys, and the level that each is of."""

import hashlib
from typing import Any

from gridcade._store.fields import text_of
from gridcade.sokoban import Level


def level_key(level: Level) -> str:
    """By content, so that renaming or reordering a file loses nothing."""
    return board_key(str(level))


def board_key(board: str) -> str:
    return hashlib.sha256(board.encode()).hexdigest()[:32]


def saved_level(state: dict[str, Any]) -> Level:
    return Level(tuple(text_of(state.get("board")).split("\n")), title=str(state.get("title")))
