"""Snake's saved games: whether one can be played on from."""

import json
from typing import Any

from gridcade._core.geometry import BY_LETTER
from gridcade._core.options import check_number
from gridcade._core.speeds import MAX_SPEED, TURN_BASED
from gridcade._games.snake.replays import SnakeReplay, read_replay
from gridcade._games.snake.speed import Speed
from gridcade._store.tables import Row, require
from gridcade.snake import Game


def saved_game(state: dict[str, Any], moves: str) -> tuple[SnakeReplay, Speed]:
    replay = read_replay(state | {"moves": moves})
    check_number("speed", state.get("chosen_speed"), TURN_BASED, MAX_SPEED)
    return replay, Speed(state["chosen_speed"])


def check_save(row: Row) -> None:
    replay, _ = saved_game(json.loads(row["state"]), row["moves"])
    game = Game(replay.variant.rules, seed=replay.seed)
    for letter in replay.moves:
        game.step(BY_LETTER.get(letter))
    require(game.steps == len(replay.moves))
