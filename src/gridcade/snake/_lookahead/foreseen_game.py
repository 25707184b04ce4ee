"""A game that goes on from a view under the real rules, with chance left out."""

from gridcade._core.rng import Rng
from gridcade.snake._food import FoodSupply
from gridcade.snake._game import Game
from gridcade.snake._snake import Snake
from gridcade.snake._twists import certain_field_phases, death_phases, snake_phases
from gridcade.snake._view import SnakeView, View


class _NoNewFood(FoodSupply):
    def __init__(self, game: Game, view: View) -> None:
        super().__init__(game._field, game.rules, Rng(0), count=0)
        self.foods, self.bonus = list(view.foods), view.bonus
        self.places = view._background.food_places

    def pick(self) -> None:
        """There is never a place for it, so the random numbers go unused."""


class ForeseenGame(Game):
    def __init__(self, view: View) -> None:
        self.rules = rules = view.rules
        self.steps, self.extras, self.outcome = view.steps, view.extras, view.outcome
        self._skin, self._moves = frozenset(), bytearray()
        self._field = view._field.copy()
        self.snakes = tuple(map(self._snake_like, view.snakes))
        self._arena, self._starts, _, _ = view._background
        self._food, self._foods_wanted = _NoNewFood(self, view), 0
        self._take_phases(snake_phases(rules), death_phases(rules), certain_field_phases(rules))

    def _snake_like(self, seen: SnakeView) -> Snake:
        snake = Snake(seen.number, self._field, self.rules)
        snake.heading, snake.waiting = seen.heading, seen.waiting
        snake.health, snake.score, snake.eaten = seen.health, seen.score, seen.eaten
        snake.lives, snake.on_field = seen.lives, seen.on_field
        snake._fed_at, snake._returns_at = seen._fed_at, seen._returns_at
        snake._body.fill(seen._body)
        snake._head = seen._body[0]
        return snake
