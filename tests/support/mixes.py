"""Random mixes of variant, field, twists, mode and number of snakes."""

import os

from gridcade import GridcadeError
from gridcade.snake import VARIANTS, Game, load_map, load_rules
from gridcade.snake._facade import MODES, TWISTS, bundled_maps

MIXES = int(os.environ.get("GRIDCADE_MIXES", "40"))


def mixed_game(rng):
    while True:
        rules = load_rules(rng.choice(VARIANTS))
        changes = dict(twist for twist in TWISTS.values() if rng.random() < 0.35)
        changes |= {"mode": rng.choice(MODES), "round_moves": rng.choice([1, 60, 300])}
        if rng.random() < 0.3:
            changes["map"] = load_map(rng.choice(bundled_maps()))
        else:
            changes |= {"width": rng.randint(2, 16), "height": rng.randint(2, 14)}
        changes |= {"foods": rng.choice([0, 0, 3, 30]), "start_length": rng.randint(1, 4)}
        try:
            return Game(
                rules.replace(**changes),
                seed=rng.getrandbits(32),
                snakes=rng.choice([1, 1, 2, 3, 8]),
            )
        except GridcadeError as error:
            assert "\n" not in str(error)  # noqa: PT017 - any mix may be refused


def contents(position):
    """Every attribute of a position, as values that can be compared."""

    def attributes(part):
        return {name: getattr(part, name) for name in part.__slots__}

    snakes = [attributes(snake) | {"_field": 0, "_body": list(snake)} for snake in position.snakes]
    return attributes(position) | {"field": attributes(position.field), "snakes": snakes}
