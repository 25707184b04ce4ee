"""The rules and the seed of each date's daily challenge.

Every release must make the same game of a date, or old replays would stop verifying. So these
lists, the maps that they name and the order of the draws can never change.
"""

from functools import cache

from gridcade._core.rng import Rng
from gridcade.snake import Rules, load_rules
from gridcade.snake._facade import bundled_map

# Those that fit a terminal of 80x24 with their walls.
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
# No dying is not among them, because a challenge must end.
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
    """Arcade on one of the maps, with two twists."""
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
