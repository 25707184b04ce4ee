"""Feast: the dead turn into food and come back, and the best score wins when the time is up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade.snake._events import Event
from gridcade.snake._rules import round_length
from gridcade.snake._twists.lives import RESPAWN_MOVES, has_forfeited, just_died, vanish

if TYPE_CHECKING:
    from gridcade.snake._game import Game


def turn_the_dead_into_food(game: Game, events: list[Event]) -> None:
    """Half of what it grew is left as food. It loses those points, so dying never pays."""
    rules = game.rules
    for snake in just_died(game):
        vanish(game, snake, events)
        remains = snake.cells[1::2][: max(0, len(snake) - rules.start_length) // 2]
        snake.score = max(0, snake.score - len(remains) * rules.food_points)
        for point in remains:
            if game._food.may_lie_on(game._field.cell(point)):
                game._food.put(point, events)
        if has_forfeited(snake):
            snake.lives = 0
        else:
            snake._returns_at = game.steps + RESPAWN_MOVES


def is_time_up(game: Game) -> bool:
    """A tie for the lead is played off, for up to a quarter of the time again."""
    moves = round_length(game.rules)
    if game.steps < moves:
        return False
    scores = [snake.score for snake in game.snakes if snake.lives]
    return scores.count(max(scores)) == 1 or game.steps >= moves + moves // 4
