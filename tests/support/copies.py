"""A Sokoban level as another file might have it."""

from itertools import product

from gridcade.sokoban import Level
from gridcade.sokoban._symmetry import Orientation

ORIENTATIONS = tuple(Orientation(*flags) for flags in product((False, True), repeat=3))


def copy_of(level, dice):
    """Turned at random, in a frame, with other things on the squares that play no part."""
    walls = {(x + dx, y + dy) for x, y in level.floor for dx, dy in _SIDES}

    def char(x, y):
        if (x, y) in level.floor:
            return level.rows[y].ljust(level.width)[x]
        is_edge = x in (-2, level.width + 1) or y in (-2, level.height + 1)
        return "#" if is_edge or (x, y) in walls else dice.choice("##  *$.")

    columns, lines = range(-2, level.width + 2), range(-2, level.height + 2)
    rows = ["".join(char(x, y) for x in columns) for y in lines]
    return dice.choice(ORIENTATIONS).level(Level(rows))


_SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)
