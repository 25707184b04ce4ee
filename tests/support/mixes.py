"""Random mixes of variant, field, twists, mode and number of snakes."""

import os

from gridcade import GridcadeError
from gridcade.snake import VARIANTS, Game, load_map, load_rules
from gridcade.snake._facade import MODES, TWISTS, bundled_maps

MIXES = int(os.environ.get("GRIDCADE_MIXES", "40"))
# The variants that go with any map, twist and mode, and whose snakes start stretched out.
PLAIN_VARIANTS = [name for name in VARIANTS if load_rules(name).mode in (None, *MODES)]


def mixed_game(rng):
    while True:
        name = rng.choice(VARIANTS)
        if name not in PLAIN_VARIANTS:
            return battlesnake_game(rng)
        rules = load_rules(name)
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


def battlesnake_game(rng):
    width, height = rng.choice([(11, 11), (7, 7), (8, 8), (5, 5), (9, 4)])
    rules = load_rules("battlesnake").replace(
        width=width,
        height=height,
        edge=rng.choice(["wall", "wrap"]),
        hazard_every=rng.choice([0, 4, 25]),
        hazard_damage=rng.choice([14, 14, 50]),
        least_food=rng.choice([0, 1, 1, 6]),
    )
    return Game(rules, seed=rng.getrandbits(32), snakes=rng.choice([1, 2, 2, 4, 8]))


def contents(position):
    """Every attribute of a position, as values that can be compared."""

    def attributes(part):
        return {name: getattr(part, name) for name in part.__slots__}

    snakes = [attributes(snake) | {"_field": 0, "_body": list(snake)} for snake in position.snakes]
    return attributes(position) | {"field": attributes(position.field), "snakes": snakes}
