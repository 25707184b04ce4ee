"""Snake's saved games: whether one can be played on from."""

from typing import Any

from gridcade._core.options import check_number
from gridcade._core.speeds import MAX_SPEED, TURN_BASED
from gridcade._games.snake.replays import SnakeReplay, read_replay
from gridcade._games.snake.speed import Speed


def saved_game(state: dict[str, Any], moves: str) -> tuple[SnakeReplay, Speed]:
    replay = read_replay(state | {"moves": moves})
    check_number("speed", state.get("chosen_speed"), TURN_BASED, MAX_SPEED)
    return replay, Speed(state["chosen_speed"])
