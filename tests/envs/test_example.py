import runpy
from pathlib import Path

import numpy as np

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/train_snake.py"))


def test_a_turned_field_looks_the_same_to_the_agent():
    grid = np.zeros((10, 10), np.uint8)
    grid[2, 1:4], grid[5, 7] = [6, 1, 5], 2
    grids = np.array([np.rot90(grid, -turns) for turns in range(4)])
    seen = EXAMPLE["features"](grids, np.array([1, 2, 3, 0]))
    assert (seen == seen[0]).all()


def test_training_changes_every_layer_and_a_network_can_be_scored():
    dice = np.random.default_rng(1)
    network = EXAMPLE["Network"](EXAMPLE["INPUTS"], dice)
    before = [each.copy() for each in network.weights]
    EXAMPLE["train"](network, 10, dice)
    assert not any(map(np.array_equal, before, network.weights))
    assert 0 <= EXAMPLE["mean_score"](network, games=5) < 10
