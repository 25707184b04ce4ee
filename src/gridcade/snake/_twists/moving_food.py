"""Moving food: every few moves, each food takes a step of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade.snake._events import Event, FoodAppeared, FoodMoved
from gridcade.snake._field import FOOD, GROUND

if TYPE_CHECKING:
    from gridcade.snake._game import Game


def move_food(game: Game, events: list[Event]) -> None:
    if game.steps % game.rules.food_moves_every:
        return
    field, food = game._field, game._food
    new = {event.cell for event in events if isinstance(event, FoodAppeared)}
    for index, start in enumerate(food.foods):
        cell = field.cell(start)
        free = [way[cell] for way in field.exits if food.may_lie_on(way[cell])]
        if free and start not in new:
            end = game._rng.choice(free)
            field.grid[cell], field.grid[end] = GROUND, FOOD
            food.foods[index] = field.points[end]
            events.append(FoodMoved(start, field.points[end]))
