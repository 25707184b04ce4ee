"""The rules and the seed of each date's daily challenge.

Every release must give the same game for a date, or old replays would stop verifying. So these
lists, the maps that they name and the order of the random choices can never change.
"""

from functools import cache

from gridcade._core.rng import Rng
from gridcade.snake import Rules, load_rules
from gridcade.snake._facade import bundled_map

# Open maps with several foods, which fit an 80x24 terminal, and twists that need no practice.
_MAPS = ("arena", "crossroads", "fortress", "orchard", "wormholes")
_TWISTS = (
    ("wall_every", 2),
    ("food_moves_every", 3),
    ("poisons", 3),
    ("shrink_by", 4),
    ("sight", 7),
    ("lives", 3),
)
_GENTLE_PACE = {"speed": 6, "speed_up": 0.1, "top_speed": 10}

# What older releases choose from, whose replays must still verify.
_OLD_MAPS = (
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
_OLD_TWISTS = (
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
    """Return a day's rules: a slower arcade, on a random map, with the next twist in turn."""
    seed = daily_seed(day)
    option, value = _TWISTS[seed % len(_TWISTS)]
    return _arcade_on(Rng(seed).choice(_MAPS)).replace(**_GENTLE_PACE, **{option: value})


def two_twist_rules(day: str) -> Rules:
    """Return a day's rules in older releases: arcade on a random map, with two random twists."""
    rng = Rng(daily_seed(day))
    rules = _arcade_on(rng.choice(_OLD_MAPS))
    first = rng.choice(_OLD_TWISTS)
    second = rng.choice([twist for twist in _OLD_TWISTS if twist != first])
    return rules.replace(**dict([first, second]))


def are_the_rules_of(day: str, rules: Rules) -> bool:
    """Whether these are the rules of that day's challenge, in this release or an older one.

    Plain arcade was every day's challenge in the first replay files.
    """
    return rules in (daily_rules(day), two_twist_rules(day), load_rules("arcade"))


@cache
def _arcade_on(map_name: str) -> Rules:
    return load_rules("arcade").replace(map=bundled_map(map_name))
