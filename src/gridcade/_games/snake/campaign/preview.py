"""Small pictures of stages."""

import dataclasses
from typing import Any

from gridcade._core.colours import mix
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.campaign.stage import Stage
from gridcade.snake import Game

_FADED = ("border_colour", "obstacle_colour", "snake_colour", "food_colour")


class Preview(SnakeBoard):
    terminal_painter = "gridcade._games.snake.campaign.thumbnail:StageThumbnail"


def preview(stage: Stage, is_locked: bool) -> Preview:
    """With the lights on, and faded if it is locked."""
    board = Preview(Game(stage.variant.rules.replace(sight=0), seed=0), stage.variant.look)
    if is_locked:
        look = board.look
        faded: dict[str, Any] = {
            key: mix(getattr(look, key), look.ground_colour, 0.6) for key in _FADED
        }
        board.look = dataclasses.replace(look, **faded)
        board.game.snake.colour = board.look.snake_colour
    return board
