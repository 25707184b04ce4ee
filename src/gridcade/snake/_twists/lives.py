"""Extra lives: the dead leave the field, and come back as they started."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._core.geometry import Point
from gridcade.snake._events import Cause, Event, Restarted, Vanished
from gridcade.snake._field import GROUND
from gridcade.snake._snake import Snake
from gridcade.snake._starts import Place, colour_of, free_place

if TYPE_CHECKING:
    from gridcade.snake._game import Game

RESPAWN_MOVES = 15


def vanish(game: Game, snake: Snake, events: list[Event]) -> None:
    """Its cells are free again. It still knows them, and so keeps the length that it had."""
    if snake.on_field:
        for cell in snake._body.head_first(snake._body.cells):
            game._field.grid[cell] = GROUND
        snake.on_field = False
        events.append(Vanished(snake.number, tuple(snake.cells)))


def just_died(game: Game) -> list[Snake]:
    """The dead whose fate is still to be settled."""
    return [s for s in game.snakes if not s.alive and s.lives and s._returns_at is None]


def has_forfeited(snake: Snake) -> bool:
    return snake.death is not None and snake.death.cause is Cause.FORFEIT


def spend_a_life(game: Game, events: list[Event]) -> None:
    for snake in just_died(game):
        snake.lives = 0 if has_forfeited(snake) else snake.lives - 1
        if snake.lives:
            snake._returns_at = game.steps
        if snake.lives or (game.rules.mode == "royale" and len(game.snakes) > 1):
            vanish(game, snake, events)


def respawn(game: Game, events: list[Event]) -> None:
    for snake in game.snakes:
        if snake._returns_at is None or snake._returns_at > game.steps:
            continue
        snake._returns_at = None
        if place := _safest_place(game):
            snake._shed(0, GROUND)
            snake._lay(*place, waiting=True)
            snake.health, snake._fed_at = game.rules.health, game.steps
            events.append(Restarted(snake.number, ()))
        elif game.rules.mode == "feast":
            snake._returns_at = game.steps + RESPAWN_MOVES
        else:
            snake.lives = 0


def _safest_place(game: Game) -> Place | None:
    """By the start that is furthest from the living, and on their colour of the chequerboard."""
    field = game._field
    heads = [snake.head for snake in game.snakes if snake.alive]
    near, heading = max(
        game._starts,
        key=lambda start: min((field.distance(start[0], head) for head in heads), default=0),
    )

    def suits(head: Point) -> bool:
        is_on_their_colour = not heads or colour_of(head) == colour_of(heads[0])
        return is_on_their_colour and head not in game.extras.closing

    return free_place(field, game._arena, near, heading, game.rules.start_length, suits)
