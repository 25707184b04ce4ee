"""The network that ranks moves, and the script that trains it."""

from math import log2
from statistics import fmean

import numpy as np
import pytest

from gridcade.sokoban import load_collection, solve
from gridcade.sokoban._solver.attempt import floor_of
from gridcade.sokoban._solver.containers import Budget
from scripts.ranking.__main__ import WEIGHTS, is_held_out, read_solutions, train, tuning_levels
from scripts.ranking.examples import examples_from
from scripts.ranking.network import UNITS, Batch
from scripts.ranking.tidying import tidied
from tests.support.puzzles import SHARED


@pytest.mark.parametrize(("pulls", "name"), [(False, "pushes.bin"), (True, "pulls.bin")])
def test_on_levels_that_it_never_saw_the_network_favours_the_moves_of_optimal_solutions(
    pulls, name
):
    """This fails if the clues are changed and the network is not trained again."""
    examples = []
    for level in load_collection().levels[:40]:
        floor = floor_of(level, Budget(1 << 30, lambda positions: None))
        examples += examples_from(tidied(floor, solve(level, optimal="pushes").solution)[pulls])
    weights = np.fromfile(WEIGHTS / name, np.int8).reshape(-1, UNITS).astype(int)
    batch = Batch(examples)
    eighths = np.maximum(weights[batch.clues].sum(1), 0) @ weights[-1] >> 8
    bits = -np.log2(batch.chances(eighths / 8 * np.log(2))[batch.right]).mean()
    blind = fmean(log2(1 + (len(each.clues) - 1) / each.share) for each in examples)
    assert len(examples) > 150
    assert bits < blind - 1


def test_it_learns_from_no_level_that_is_held_out():
    numbers = [int(name.split(":")[1]) for name in read_solutions()]
    assert len(numbers) > 2000
    assert not any(map(is_held_out, numbers))


@pytest.mark.long
def test_training_gives_the_weights_that_are_shipped():
    if not (levels := tuning_levels(SHARED / "suite")):
        pytest.skip("the Large Test Suite is not here")
    for name, weights in train(levels, read_solutions()).items():
        assert weights == (WEIGHTS / name).read_bytes()
