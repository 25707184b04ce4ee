"""Sokoban's saved games: what one holds, and taking one up on any copy of its level."""

from typing import Any

from gridcade._core.geometry import Point
from gridcade._games.sokoban.play.controls import LevelPlay
from gridcade._store.fields import text_of
from gridcade.sokoban import Game, Level
from gridcade.sokoban._facade import Pulling, history_of, restore_history, turned_moves


def saved_level(state: dict[str, Any]) -> Level:
    return Level(tuple(text_of(state.get("board")).split("\n")), title=str(state.get("title")))


def saved_game(level: Level, state: dict[str, Any], history: str) -> Game:
    """The forward game, with its history turned to fit `level` and replayed. Raises if it fails."""
    game = Game(level)
    restore_history(game, turned_moves(history, saved_level(state), level), state.get("done"))
    return game


def reverse_state(play: LevelPlay) -> dict[str, Any]:
    """What a save holds of reverse mode."""
    if play.reverse is None:
        return {}
    history, done = history_of(play.reverse)
    start, is_shown = play.reverse.level.player, play.game is play.reverse
    return {"reverse": {"start": start, "history": history, "done": done, "shown": is_shown}}


def restore_reverse(play: LevelPlay, state: dict[str, Any]) -> None:
    """As `saved_game`, for the game in reverse mode if there is one."""
    if (saved := state.get("reverse")) is None:
        return
    old, level = saved_level(state), play.forward.level
    jump = Pulling(old, Point(*saved["start"])).jump
    reverse = Pulling.from_sok(level, turned_moves(jump, old, level))
    restore_history(reverse, turned_moves(str(saved["history"]), old, level), saved["done"])
    play.take_up_reverse(reverse, is_shown=saved["shown"] is True)
