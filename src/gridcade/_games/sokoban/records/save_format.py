"""Writing and restoring Sokoban's saved games, even on a rotated or mirrored copy of the level."""

from typing import Any

from gridcade._core.geometry import Point
from gridcade._games.sokoban.play.controls import LevelPlay
from gridcade._store.fields import text_of
from gridcade.sokoban import Game, Level
from gridcade.sokoban._facade import Pulling, history_of, restore_history, turned_moves


def saved_level(state: dict[str, Any]) -> Level:
    return Level(tuple(text_of(state.get("board")).split("\n")), title=str(state.get("title")))


def saved_game(level: Level, state: dict[str, Any], history: str) -> Game:
    """Replay a saved forward game on `level`, turning its moves to fit. Raises if they do not."""
    game = Game(level)
    restore_history(game, turned_moves(history, saved_level(state), level), state.get("done"))
    return game


def reverse_state(play: LevelPlay) -> dict[str, Any]:
    """Return the fields that save the reverse-mode game, if there is one."""
    if play.reverse is None:
        return {}
    history, done = history_of(play.reverse)
    start, is_shown = play.reverse.level.player, play.game is play.reverse
    return {"reverse": {"start": start, "history": history, "done": done, "shown": is_shown}}


def restore_reverse(play: LevelPlay, state: dict[str, Any]) -> None:
    """Restore the reverse-mode game, if the save has one. Raises if its moves do not fit."""
    if (saved := state.get("reverse")) is None:
        return
    old, level = saved_level(state), play.forward.level
    jump = Pulling(old, Point(*saved["start"])).jump
    reverse = Pulling.from_sok(level, turned_moves(jump, old, level))
    restore_history(reverse, turned_moves(str(saved["history"]), old, level), saved["done"])
    play.take_up_reverse(reverse, is_shown=saved["shown"] is True)
