"""Lists the objects that twists (optional rules) put on a field, such as poison and crates."""

from collections.abc import Iterator
from enum import Enum

from gridcade._core.colours import darker, is_light, lighter, rgb
from gridcade._core.geometry import Point
from gridcade.snake._facade import GameState, Look


class Thing(Enum):
    """A kind of thing that a twist puts on the field."""

    GOAL = "goal"
    POISON = "poison"
    BERRY = "berry"
    CRATE = "crate"
    SHUT_EXIT = "shut exit"
    OPEN_EXIT = "open exit"


# These show in the dark, as food does.
GLINTING = (Thing.GOAL, Thing.BERRY, Thing.CRATE, Thing.OPEN_EXIT)
_ROLES = {
    Thing.GOAL: "box",
    Thing.POISON: "poison",
    Thing.BERRY: "berry",
    Thing.CRATE: "box",
    Thing.SHUT_EXIT: "quiet",
    Thing.OPEN_EXIT: "good",
}


def things_on(game: GameState) -> Iterator[tuple[Point, Thing]]:
    """The things on a field with their cells, in the order to paint them."""
    extras = game.extras
    yield from ((cell, Thing.GOAL) for cell in extras.goals)
    yield from ((cell, Thing.POISON) for cell in extras.poisons)
    if extras.berry:
        yield extras.berry, Thing.BERRY
    yield from ((cell, Thing.CRATE) for cell in extras.crates)
    if game.rules.exit:
        yield Point(*game.rules.exit), Thing.OPEN_EXIT if extras.exit_is_open else Thing.SHUT_EXIT


def targets(game: GameState, look: Look) -> Iterator[tuple[Point, str]]:
    """Yield the cells that a player should reach, each with the colour of its arrow."""
    yield from ((cell, look.food_colour) for cell in game.foods)
    for cell, thing in things_on(game):
        if thing in (Thing.GOAL, Thing.CRATE, Thing.OPEN_EXIT):
            yield cell, _ROLES[thing]


def thing_colour(thing: Thing, look: Look) -> str:
    return _on_ground(_ROLES[thing], look)


def warning_colour(look: Look) -> str:
    return _on_ground("bad", look)


def hazard_colour(look: Look) -> str:
    return _on_ground("poison", look)


def night_colour(look: Look) -> str:
    """The colour of the dark. Over a black ground it is grey, so that the light's edge shows."""
    return lighter("#000000", 0.16) if max(rgb(look.ground_colour)) < 24 else "#030408"


def _on_ground(role: str, look: Look) -> str:
    return darker(role, 0.25) if is_light(look.ground_colour) else role
