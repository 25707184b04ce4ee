"""Whether what a saved game holds can be played on from, for each kind of game."""

import json
from typing import Any

from gridcade import snake, sokoban
from gridcade._core.geometry import BY_LETTER
from gridcade._core.options import check_number
from gridcade._store.replay_file import from_data
from gridcade._store.replays import SnakeReplay
from gridcade._store.tables import BAD_ROW, Row, require
from gridcade._store.variant_data import table_of, text_of
from gridcade.snake._rules import MAX_SPEED


def check_state(row: Row) -> None:
    state = _state(row)
    if state["game"] == "snake":
        _check_snake(state, row["moves"])
    elif state["game"] == "sokoban":
        sokoban.Game(_level(state))._restore(row["moves"], state["done"])
    else:
        require(state["game"] == "editor")
        _check_drawings(state)


def mend_state(row: Row) -> Row:
    """A game of Sokoban keeps its history up to the first move that is impossible."""
    try:
        check_state(row)
    except BAD_ROW:
        state = _state(row)
        require(state["game"] == "sokoban")
        game = sokoban.Game(_level(state))
        for entry in row["moves"]:
            direction = BY_LETTER.get(entry.lower())
            if not (game.move(direction) if direction else entry == "!" and game.restart()):
                break
        history, done = game._saved()
        state["done"] = done
        return row | {"state": json.dumps(state), "moves": history, "finished": game.won}
    return row


def _state(row: Row) -> dict[str, Any]:
    state = table_of(json.loads(row["state"]), "state")
    file = state.get("file")
    require(file is None or (isinstance(file, str) and "\0" not in file))
    return state


def _level(state: dict[str, Any]) -> sokoban.Level:
    return sokoban.Level(tuple(text_of(state["board"]).split("\n")))


def _check_snake(state: dict[str, Any], moves: str) -> None:
    replay = from_data(state | {"moves": moves})
    assert isinstance(replay, SnakeReplay)
    check_number("speed", state["chosen_speed"], 0, MAX_SPEED)
    game = snake.Game(replay.variant.rules, seed=replay.seed)
    for letter in moves:
        game.step(BY_LETTER.get(letter))
    require(game.steps == len(moves))


def _check_drawings(state: dict[str, Any]) -> None:
    for entry in state["sheets"]:
        sheet = table_of(entry, "sheets")
        text_of(sheet["now"]["rows"])
        if sheet.get("saved"):
            text_of(sheet["saved"]["rows"])
