"""Swapping ends: at each meal the tail becomes the head."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._core.geometry import Direction
from gridcade.snake._events import Ate, Event, Swapped
from gridcade.snake._field import FOOD, GROUND
from gridcade.snake._snake import Snake

if TYPE_CHECKING:
    from gridcade.snake._game import Game


def swap_ends(game: Game, events: list[Event]) -> None:
    for snake in [game.snakes[event.snake] for event in events if isinstance(event, Ate)]:
        if _has_a_way_out_at_the_tail(game, snake):
            body = snake._body
            body.reverse()
            snake._head = body.cells[body.rear]
            snake.heading = _heading(game, snake)
            snake._turns.clear()
            # The player could not have steered yet, so nothing straight ahead may kill.
            snake.waiting = not snake.is_safe(snake.heading)
            events.append(Swapped(snake.number))


def _has_a_way_out_at_the_tail(game: Game, snake: Snake) -> bool:
    field = game._field
    return any(field.grid[way[snake._body.tail]] in (GROUND, FOOD) for way in field.exits)


def _heading(game: Game, snake: Snake) -> Direction:
    """Away from the neck."""
    neck = snake._body.cells[snake._body.slot(1)] if len(snake) > 1 else snake._head
    ways = (way for way in Direction if game._field.exits[way.index][neck] == snake._head)
    return next(ways, snake.heading.opposite)
