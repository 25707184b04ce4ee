"""What the rest of gridcade may use of Snake's rules, beyond their public names.

None of it is promised to users. Nothing outside this package imports any other private module.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gridcade._core.colours import is_light, mix
from gridcade._core.geometry import Direction, Point
from gridcade._core.options import MAX_SPEED
from gridcade.snake._bots import (
    FILE_MOVE_LIMIT,
    MOST_BOTS,
    NAMES,
    STRENGTHS,
    make_bot,
    stop_processes,
)
from gridcade.snake._bots.bot import OVERRUN, Bot, BotError, now
from gridcade.snake._contests.contest import Contest, Misses
from gridcade.snake._contests.reasons import Attendance, in_words
from gridcade.snake._contests.simulation import mark_retired, play_games
from gridcade.snake._contests.single_game import Entrant, bot_for, is_entrant, name_of
from gridcade.snake._engine.body import Body
from gridcade.snake._engine.cells import COLOURS, Shape
from gridcade.snake._engine.phases import TWISTS, phases_of
from gridcade.snake._engine.position import Snake
from gridcade.snake._game import Game, GameState, posed
from gridcade.snake._map import FOREIGN_SUFFIXES, LegendError, bundled_map, bundled_maps, map_rows
from gridcade.snake._mirror import Mirror, Tally
from gridcade.snake._request import RULESETS, Request
from gridcade.snake._rules import (
    ALL_MODES,
    BATTLESNAKE_OPTIONS,
    MODES,
    OPTIONS,
    Rules,
    adjusted_rules,
    hunger_limit,
    match_mode,
    round_length,
)
from gridcade.snake._variant import (
    LOOK_OPTIONS,
    PORTAL_COLOURS,
    Look,
    Variant,
    load_variant,
    variant_in,
)

if TYPE_CHECKING:
    from gridcade.snake._bots.own.served import Seats
    from gridcade.snake._contests.tournament import Tournament


def new_tournament(*set_up: Any) -> "Tournament":
    from gridcade.snake._contests.tournament import Tournament  # Late, to keep start-up quick.

    return Tournament(*set_up)


def served_seats(name: str) -> "Seats":
    from gridcade.snake._bots.own.served import Seats  # Late, to keep start-up quick.

    return Seats(name)


def moves_of(game: Game, start: int = 0, end: int | None = None) -> str:
    """The moves as text: u, r, d or l for each snake at each step, or . if it did not move."""
    return game._moves[start:end].decode()


def grid_of(game: GameState) -> bytearray:
    """The engine's own grid, in reading order, with one more place that stands for the wall."""
    return game._field.grid


def points_of(game: GameState) -> Sequence[Point]:
    """The cell for each place in the grid."""
    return game._field.points


def arena_of(game: GameState) -> set[Point]:
    """The cells that the map does not seal off."""
    return {game._field.points[cell] for cell in game._position.arena}


def food_plan_of(game: Game) -> tuple[int, Sequence[Sequence[int]]]:
    """How many foods to keep on the field, and the groups of grid places to try, in order."""
    position = game._position
    return position.foods_wanted, position.food_choices or [range(position.field.wall)]


def body_of(snake: Snake) -> Body:
    """The snake's body as its circular queue, which must not be changed."""
    return snake._body


def cells_of(snake: Snake) -> list[int]:
    """The snake's places in the grid, from head to tail."""
    return snake._cells()


def shapes_of(snake: Snake) -> list[Shape]:
    return snake._body.shapes_head_first()


def pace_of(game: GameState, speed: float) -> float:
    """The current moves a second. A chosen `speed` also scales a variant's speeding up."""
    rules = game.rules
    grown = max(0, max(map(len, game.snakes)) - rules.start_length)
    own = max(rules.speed, min(rules.top_speed, rules.speed + rules.speed_up * grown))
    return min(MAX_SPEED, own * (speed or rules.speed) / rules.speed)


def is_exact(rules: Rules) -> bool:
    """Whether the rules copy another game's, and so go with no map, twist or other mode."""
    return match_mode(rules) not in MODES


def face_the_open(game: GameState, snake: Snake) -> None:
    """Turn a person's snake to where it has most room, if it starts with all of it on one cell.

    Such a start may face a wall that is one cell off, and crash before the player has found it.
    """
    if is_exact(game.rules):
        (x, y), rules = snake.head, game.rules
        room = y, rules.width - 1 - x, rules.height - 1 - y, x
        snake.heading = max(Direction, key=lambda way: room[way.index])


def rival_colour(number: int, look: Look) -> str:
    """A seat's colour in a match: the same in any variant, but darker on a pale ground."""
    return mix(COLOURS[number], "#000000", 0.4) if is_light(look.ground_colour) else COLOURS[number]


def moves_to_starve(game: GameState, snake: Snake) -> int:
    """The moves that a snake has left before it starves, in a mode that has hunger."""
    return snake.energy or 0


def moves_to_respawn(game: GameState, snake: Snake) -> int | None:
    """The moves until a dead snake comes back, or None if it is alive or out for good."""
    return None if snake._returns_at is None else snake._returns_at - game.steps
