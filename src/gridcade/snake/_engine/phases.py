"""The modes and the twists, each as a list of the phases that it adds to a step.

A phase takes the position and the step's events so far. It changes the one, and adds to the other.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

from gridcade._core.rng import Rng
from gridcade.snake._engine import battlesnake, crates, feast, lives, royale, starts, twists
from gridcade.snake._engine.crashes import Crash
from gridcade.snake._engine.position import Position, Snake
from gridcade.snake._events import Event, Outcome
from gridcade.snake._rules import Rules

Phase = Callable[[Position, list[Event]], None]
Ending = Callable[[Position], Outcome | None]
# A look ahead has no random numbers, and then such a phase does only what is certain.
ChancePhase = Callable[[Position, list[Event], Rng | None], None]


def _no_deadline(position: Position) -> int:
    return sys.maxsize


class Phases(NamedTuple):
    """What a game's mode and twists do in a step, in the order in which they do it."""

    # Makes the first position from the rules and the numbers of snakes and of foods.
    start: Callable[[Rules, int, int, Rng], Position] = starts.first_position
    # Before the snakes move: these may overturn crashes.
    crashes: tuple[Callable[[Position, dict[Snake, Crash], list[Event]], None], ...] = ()
    meals: tuple[Phase, ...] = ()  # What follows from a meal or a push.
    hazards: tuple[Phase, ...] = ()  # What time does to the snakes and the field.
    deaths: tuple[Phase, ...] = ()  # With none, the dead lie where they fell.
    returns: tuple[Phase, ...] = ()  # How the dead come back.
    goals: tuple[Ending, ...] = ()  # How a meal or a move can win the game.
    deadlines: tuple[Ending, ...] = ()  # How time can end it.
    growth: tuple[ChancePhase, ...] = ()  # What is put on the field, at the start too.

    # The last step before the hazards or the deadlines can next have work to do.
    calm_until: Callable[[Position], int] = _no_deadline
    is_timed: bool = False  # Whether it comes to an end even if no snake eats or crashes.
    has_hunger: bool = False
    tails_move_first: bool = False  # Whether snakes move as `tails_first` has it, and can stack.
    grows_food_by_chance: bool = False  # If not, a fixed number of foods is kept out.
    longer_wins_a_head_on: bool = False
    repeats_missed_moves: bool = False  # If not, a bot that gives no move forfeits.
    is_won_by_score: bool = False
    is_won_by_filling: bool = True
    is_won_by_length: bool = False  # Whether the longest wins when the last snakes die together.


_MODES = {
    "survival": Phases(),
    "feast": Phases(
        deaths=(feast.turn_the_dead_into_food,),
        returns=(feast.respawn,),
        deadlines=(feast.time_up,),
        calm_until=feast.calm_until,
        is_timed=True,
        is_won_by_score=True,
    ),
    "royale": Phases(
        crashes=(royale.judge_head_ons,),
        hazards=(royale.starve, royale.close_walls),
        deaths=(royale.clear_the_dead, lives.spend_a_life),
        returns=(lives.respawn,),
        calm_until=royale.calm_until,
        is_timed=True,
        has_hunger=True,
        longer_wins_a_head_on=True,
        is_won_by_filling=False,  # Closing walls fill the field too, and that is nobody's win.
        is_won_by_length=True,
    ),
    "battlesnake": Phases(
        start=battlesnake.first_position,
        deaths=(royale.clear_the_dead, lives.spend_a_life),
        is_timed=True,
        has_hunger=True,
        tails_move_first=True,
        grows_food_by_chance=True,
        repeats_missed_moves=True,
        longer_wins_a_head_on=True,
        is_won_by_filling=False,
    ),
}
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


def phases_of(rules: Rules) -> Phases:
    """The phases of the rules' mode, with those of their twists added."""
    mode = _MODES[rules.mode or "survival"]
    if rules.lives > 1 and not mode.deaths:
        mode = mode._replace(deaths=(lives.spend_a_life,), returns=(lives.respawn,))
    if rules.hazard_damage < 0:  # A snake could live for ever on hazards that feed it.
        mode = mode._replace(is_timed=False)
    if rules.exit:
        mode = mode._replace(goals=(_escaped,))
    elif rules.food_to_win and not mode.is_timed:
        mode = mode._replace(goals=(_ate_all,))
    meals: dict[Phase, object] = {
        crates.open_crates: rules.crates,
        twists.shrink: rules.shrink_by,
        twists.swap_ends: rules.swap_ends,
    }
    growth: dict[ChancePhase, object] = {
        twists.open_the_exit: rules.exit,
        twists.grow_a_wall: rules.wall_every,
        crates.stock_crates: rules.crates,
        twists.move_food: rules.food_moves_every,
        twists.grow_a_berry: rules.shrink_by,
        twists.spread_poison: rules.poisons,
        battlesnake.grow_food: mode.grows_food_by_chance,
        battlesnake.spread_hazards: rules.hazard_every,
    }
    return mode._replace(
        meals=tuple(phase for phase, is_on in meals.items() if is_on),
        growth=tuple(phase for phase, is_on in growth.items() if is_on),
    )


def _escaped(position: Position) -> Outcome | None:
    return Outcome.ESCAPED if position.snakes[0].head == position.rules.exit else None


def _ate_all(position: Position) -> Outcome | None:
    quota = position.rules.food_to_win
    has_won = any(snake.eaten >= quota and snake._is_playing() for snake in position.snakes)
    return Outcome.ATE_ALL if has_won else None
