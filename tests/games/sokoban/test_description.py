"""A level in words, which is kept up to date from move to move."""

import random

from gridcade._games.sokoban.description import Description
from gridcade.sokoban import Level


def test_a_description_does_not_depend_on_the_positions_before_it():
    level = Level(("######", "#@$. #", "# *  #", "######"))
    kept, chance = Description(level), random.Random(1)
    for _ in range(50):
        player, *boxes = chance.sample(sorted(level.floor), 3)
        position = player, frozenset(boxes), player
        assert kept.lines(*position) == Description(level).lines(*position)
