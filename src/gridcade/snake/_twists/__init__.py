"""Twists and modes, as phases that follow the moves of a step.

A phase takes the game and the step's events so far, changes the one and adds to the other. Rules
with no twist have no phases, so the plain game pays nothing for them.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from gridcade.snake._events import Event
from gridcade.snake._rules import Rules, round_length
from gridcade.snake._twists import (
    berries,
    crates,
    exit,
    feast,
    lives,
    moving_food,
    poison,
    royale,
    swapping,
    walls,
)

if TYPE_CHECKING:
    from gridcade.snake._game import Game

Phase = Callable[["Game", list[Event]], None]

# What each name on the menu and after --twist sets.
TWISTS: dict[str, tuple[str, int | bool]] = {
    "walls": ("wall_every", 2),
    "poison": ("poisons", 3),
    "moving": ("food_moves_every", 3),
    "swap": ("swap_ends", True),
    "shrink": ("shrink_by", 4),
    "lives": ("lives", 3),
    "dark": ("sight", 5),
    "no-dying": ("no_dying", True),
    "crates": ("crates", True),
}


def snake_phases(rules: Rules) -> tuple[Phase, ...]:
    """Those that may change who is in the game, and so come before its outcome is judged."""
    is_royale = rules.mode == "royale"
    wanted: dict[Phase, bool] = {
        crates.open_crates: rules.crates,
        berries.shrink: rules.shrink_by > 0,
        swapping.swap_ends: rules.swap_ends,
        royale.starve: is_royale,
        royale.close_walls: is_royale,
    }
    return tuple(phase for phase in wanted if wanted[phase])


def death_phases(rules: Rules) -> tuple[Phase, ...]:
    """What becomes of the dead. With none, they lie where they fell."""
    if rules.mode == "feast":
        return feast.turn_the_dead_into_food, lives.respawn
    if rules.mode == "royale" or rules.lives > 1:
        return lives.spend_a_life, lives.respawn
    return ()


def field_phases(rules: Rules) -> tuple[Phase, ...]:
    """Those that put things on the field, at the start and for as long as the game goes on."""
    wanted: dict[Phase, bool] = {
        exit.open_the_exit: rules.exit is not None,
        walls.grow_a_wall: rules.wall_every > 0,
        crates.stock_crates: rules.crates,
        moving_food.move_food: rules.food_moves_every > 0,
        berries.grow_a_berry: rules.shrink_by > 0,
        poison.spread_poison: rules.poisons > 0,
    }
    return tuple(phase for phase in wanted if wanted[phase])


def certain_field_phases(rules: Rules) -> tuple[Phase, ...]:
    """The parts of the field's phases that need no random numbers, for a bot's look ahead."""
    wanted: dict[Phase, bool] = {
        exit.open_the_exit: rules.exit is not None,
        crates.drop_stuck_crates: rules.crates,
        poison.clear_poison: rules.poisons > 0,
    }
    return tuple(phase for phase in wanted if wanted[phase])


def calm_until(game: Game) -> int:
    """The last step up to which moves onto free ground set off no rule, leaving chance aside."""
    if game.over:
        return game.steps
    step = sys.maxsize
    for snake in game.snakes:
        if snake.waiting:
            return game.steps
        if snake._returns_at is not None:
            step = min(step, snake._returns_at - 1)
    if game.bonus:
        step = min(step, game.steps + game.bonus.moves_left - 1)
    if game.rules.mode == "feast":
        return min(step, round_length(game.rules) - 1)
    if game.rules.mode == "royale":
        return min(step, royale.calm_until(game))
    return step
