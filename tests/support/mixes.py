"""Random mixes of variant, field, twists, mode and number of snakes."""

import os

from gridcade import GridcadeError
from gridcade.snake import VARIANTS, load_map, load_rules
from gridcade.snake._facade import MODES, TWISTS, bundled_maps, seated_game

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
            return seated_game(
                rules.replace(**changes), rng.getrandbits(32), rng.choice([1, 1, 2, 3, 8])
            )
        except GridcadeError as error:
            assert "\n" not in str(error)  # noqa: PT017 - any mix may be refused
