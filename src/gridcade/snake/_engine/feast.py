"""The feast mode: the dead turn into food and come back, and the best score wins in the end."""

from gridcade.snake._engine import food
from gridcade.snake._engine.lives import bring_back, due_back, has_forfeited, just_died, vanish
from gridcade.snake._engine.position import Position
from gridcade.snake._events import Event, Outcome
from gridcade.snake._rules import round_length

_RESPAWN_MOVES = 15


def turn_the_dead_into_food(position: Position, events: list[Event]) -> None:
    """Leaves half of a dead snake's growth as food. It loses those points, so dying never pays."""
    rules = position.rules
    for snake in just_died(position):
        vanish(position, snake, events)
        remains = snake._cells()[1::2][: max(0, len(snake) - rules.start_length) // 2]
        snake.score = max(0, snake.score - len(remains) * rules.food_points)
        food.put(position, [cell for cell in remains if food.may_lie_on(position, cell)], events)
        if has_forfeited(snake):
            snake.lives = 0
        else:
            snake._returns_at = position.steps + _RESPAWN_MOVES


def respawn(position: Position, events: list[Event]) -> None:
    """Bring back the dead whose time has come. One that finds no room tries again later."""
    for snake in due_back(position):
        if not bring_back(position, snake, events):
            snake._returns_at = position.steps + _RESPAWN_MOVES


def calm_until(position: Position) -> int:
    return round_length(position.rules) - 1


def time_up(position: Position) -> Outcome | None:
    """Returns TIME_UP once time is up. A tie for the lead adds up to a quarter more time."""
    moves = round_length(position.rules)
    if position.steps < moves:
        return None
    scores = [snake.score for snake in position.snakes if snake.lives]
    is_decided = scores.count(max(scores)) == 1 or position.steps >= moves + moves // 4
    return Outcome.TIME_UP if is_decided else None
