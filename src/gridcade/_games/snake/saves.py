"""Snake's saved games: from what was stored back to a game and its speed."""

from typing import Any

from gridcade._core.geometry import BY_LETTER
from gridcade._core.options import MAX_SPEED, TURN_BASED, check_number
from gridcade._games.snake.replays import SnakeReplay, read_replay
from gridcade._games.snake.speed import Speed
from gridcade._store.fields import require
from gridcade.snake import Game


def saved_game(state: dict[str, Any], moves: str) -> tuple[SnakeReplay, Speed]:
    """Raises if the game would have ended before the last of its moves."""
    replay = read_replay(state | {"moves": moves})
    check_number("speed", state.get("chosen_speed"), TURN_BASED, MAX_SPEED)
    game = Game(replay.variant.rules, seed=replay.seed)
    for letter in replay.moves:
        game.step(BY_LETTER.get(letter))
    require(game.steps == len(replay.moves))
    return replay, Speed(state["chosen_speed"])
