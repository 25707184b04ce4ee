"""Encodes a game of Snake for one of its agents, as a small number for each cell."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from gridcade._core.geometry import Point
from gridcade.envs._observer import Grid, Kind, Legend
from gridcade.envs._vector.kernel import BODY, FOOD, GROUND, HEAD, OBSTACLE, PORTAL, TAIL
from gridcade.snake import Cell, Game, Rules, Snake
from gridcade.snake._facade import (
    body_of,
    cells_of,
    grid_of,
    hunger_limit,
    moves_to_starve,
    phases_of,
)

RIVAL, RIVAL_HEAD, DEAD, BONUS, POISON, CRATE, GOAL, BERRY, EXIT = range(7, 16)
HAZARD = DEAD  # Where there are hazards, the dead leave the field.

_PLAIN = (
    Kind(GROUND, "ground", ".", "#16202a"),
    Kind(BODY, "body", "o", "#5fd068"),
    Kind(FOOD, "food", "*", "#ff5a52"),
    Kind(OBSTACLE, "obstacle", "#", "#8a97a5"),
    Kind(PORTAL, "portal", "0", "#b48cff"),
    Kind(HEAD, "head", "@", "#d8ffd0"),
    Kind(TAIL, "tail", ",", "#2f8f3a"),
    Kind(RIVAL, "rival", "x", "#4dc9ff"),
    Kind(RIVAL_HEAD, "rival_head", "X", "#d0f0ff"),
)
_TWISTED = bytes([Cell.POISON, Cell.CRATE, Cell.EXIT])
_PLAIN_CODES = bytes.maketrans(_TWISTED, bytes([OBSTACLE, OBSTACLE, FOOD]))
_FINE_CODES = bytes.maketrans(_TWISTED, bytes([POISON, CRATE, EXIT]))


def legend_of(rules: Rules) -> Legend:
    """The observation planes for these rules: the common ones, and any for a twist or a mode."""
    if phases_of(rules).tails_move_first:
        gauges: tuple[str, ...] = ("hunger", "length", "leaving")
        if not rules.hazard_every:
            return Legend(_PLAIN, OBSTACLE, (), gauges)
        hazard = Kind(HAZARD, "hazard", "~", "#5a3a80")
        return Legend((*_PLAIN, hazard), OBSTACLE, (), (*gauges, "in_hazard"))
    wanted = {
        Kind(DEAD, "dead", "", "#4a5560"): True,
        Kind(BONUS, "bonus", "", "#ffd23f"): True,
        Kind(POISON, "poison", "", "#8a2be2"): rules.poisons > 0,
        Kind(CRATE, "crate", "", "#b07a3a"): rules.crates,
        Kind(GOAL, "goal", "", "#6a3a20"): rules.crates,
        Kind(BERRY, "berry", "", "#3050ff"): rules.shrink_by > 0,
        Kind(EXIT, "exit", "", "#ff9ff0"): rules.exit is not None,
    }
    gauges = ("health", "hunger", "closing") if phases_of(rules).has_hunger else ("health",)
    return Legend(_PLAIN, OBSTACLE, [kind for kind in wanted if wanted[kind]], gauges)


def cells_seen_by(me: Snake, game: Game, *, is_fine: bool) -> Grid:
    """The grid as `me` sees it. `is_fine` adds codes for dead snakes, the bonus and so on."""
    cells = grid_of(game)[:-1].translate(_FINE_CODES if is_fine else _PLAIN_CODES)
    if is_fine:
        _mark_things(cells, game)
    if hazards := game.extras.hazards:
        _mark_ground(cells, _numbers(hazards, game), HAZARD)
    for rival in game.snakes:
        if rival is not me and rival.on_field:
            body, is_dead = cells_of(rival), is_fine and not rival.alive
            for cell in body:
                cells[cell] = DEAD if is_dead else RIVAL
            cells[body[0]] = DEAD if is_dead else RIVAL_HEAD
    if me.on_field:
        queue = body_of(me)
        cells[queue.tail()], cells[queue.cells[queue.rear]] = TAIL, HEAD
    return np.ndarray((game.rules.height, game.rules.width), np.uint8, cells)


def gauges_of(game: Game, names: Sequence[str]) -> list[NDArray[np.float32]]:
    """The planes of fractions with these names, which docs/training.md describes.

    What is true of a snake, such as its hunger, is written on all its cells while it lives.
    """
    rules = game.rules
    planes = {name: np.zeros((rules.height, rules.width), np.float32) for name in names}
    for snake in game.snakes:
        if snake.alive:
            body = cells_of(snake)
            if "health" in planes:
                planes["health"].put(body, snake.health / rules.health)
            if "length" in planes:
                planes["length"].put(body, min(1, len(body) / planes["length"].size))
            if "leaving" in planes:
                planes["leaving"].put(body[-1], body_of(snake).has_a_single_tail())
            if "hunger" in planes:
                planes["hunger"].put(body, 1 - moves_to_starve(game, snake) / hunger_limit(rules))
    if "closing" in planes:
        planes["closing"].put(_numbers(game.extras.closing, game), 1)
    if "in_hazard" in planes:
        planes["in_hazard"].put(_numbers(game.extras.hazards, game), 1)
    return list(planes.values())


def _mark_things(cells: bytearray, game: Game) -> None:
    """Marks the goals, the bonus and the berry, which the game's grid has as ground or food."""
    extras = game.extras
    _mark_ground(cells, _numbers(extras.goals, game), GOAL)
    for point, code in ((game.bonus and game.bonus.cell, BONUS), (extras.berry, BERRY)):
        if point:
            cells[point.y * game.rules.width + point.x] = code


def _mark_ground(cells: bytearray, numbers: Iterable[int], code: int) -> None:
    for cell in numbers:
        if cells[cell] == GROUND:
            cells[cell] = code


def _numbers(points: Iterable[Point], game: Game) -> list[int]:
    return [y * game.rules.width + x for x, y in points]
