"""The rules and the seed of each date's daily challenge.

Every release must give the same game for a date, or old replays would stop verifying. So these
lists, the maps that they name and the order of the random choices can never change.
"""

from functools import cache

from gridcade._core.rng import Rng
from gridcade.snake import Rules, load_rules
from gridcade.snake._facade import bundled_map

# The maps that fit an 80x24 terminal, walls included.
_MAPS = (
    "arena",
    "combs",
    "crossroads",
    "diamond",
    "fortress",
    "hourglass",
    "islands",
    "lanes",
    "orchard",
    "rings",
    "switchback",
    "wormholes",
)
# The "no dying" twist is left out, because a challenge must end.
_TWISTS = (
    ("wall_every", 2),
    ("poisons", 3),
    ("food_moves_every", 3),
    ("swap_ends", True),
    ("shrink_by", 4),
    ("lives", 3),
    ("sight", 5),
    ("crates", True),
)


def daily_seed(day: str) -> int:
    return int(day.replace("-", ""))


def daily_rules(day: str) -> Rules:
    """Return a day's rules: the arcade variant on a random map, with two random twists."""
    rng = Rng(daily_seed(day))
    rules = _arcade_on(rng.choice(_MAPS))
    first = rng.choice(_TWISTS)
    second = rng.choice([twist for twist in _TWISTS if twist != first])
    return rules.replace(**dict([first, second]))


def are_the_rules_of(day: str, rules: Rules) -> bool:
    """Whether these are the rules of that day's challenge.

    Plain arcade counts too, as it was every day's challenge in the first replay files.
    """
    return rules in (daily_rules(day), load_rules("arcade"))


@cache
def _arcade_on(map_name: str) -> Rules:
    return load_rules("arcade").replace(map=bundled_map(map_name))
