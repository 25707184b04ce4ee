"""Random mixes of twists and modes, played by bots and by chance."""

import json
import random
from collections import Counter
from itertools import groupby

import pytest

from gridcade import Direction
from gridcade._games.snake.match.replays import replay_of
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.records.replays import SnakeReplay
from gridcade._shell.registry import GAMES
from gridcade._store.replay_file import to_data
from gridcade._ui.spec import replay_from_data
from gridcade.snake import Cell
from gridcade.snake._facade import (
    Contest,
    load_variant,
    make_bot,
)
from tests.support.mixes import MIXES, mixed_game

MOST_STEPS = 400


def check_the_grid(game):
    """It holds just what the game says is on the field, and nothing lies on anything else."""
    rules, extras = game.rules, game.extras
    bodies = [snake.cells for snake in game.snakes if snake.on_field]
    if game._phases.tails_move_first:
        bodies = [[cell for cell, _ in groupby(cells)] for cells in bodies]
    things = [(cell, Cell.BODY) for cells in bodies for cell in cells]
    foods = [*game.foods, extras.berry, game.bonus and game.bonus.cell]
    things += [(cell, Cell.FOOD) for cell in foods if cell]
    things += [(cell, Cell.POISON) for cell in extras.poisons]
    things += [(cell, Cell.CRATE) for cell in extras.crates]
    things += [(cell, Cell.OBSTACLE) for cell in (*extras.walls, *game.skin)]
    if rules.map:
        things += [(cell, Cell.OBSTACLE) for cell in rules.map.obstacles]
        things += [(cell, Cell.PORTAL) for pair in rules.map.portals for cell in pair]
    assert [cell for cell, count in Counter(cell for cell, _ in things).items() if count > 1] == []
    cells = ((x, y) for y in range(rules.height) for x in range(rules.width))
    assert {cell: game.at(cell) for cell in cells if game.at(cell)} == dict(things)
    assert len(extras.crates) == len(extras.goals)


@pytest.mark.parametrize("seed", range(MIXES))
def test_any_mix_keeps_its_grid_true_and_its_replay_verifies(seed):
    rng = random.Random(seed)
    game = mixed_game(rng)
    names = [rng.choice(["easy", "medium", "hard", "perfect", None]) for _ in game.snakes]
    contest = Contest(game, [name and make_bot(name) for name in names])
    while not contest.over and game.steps < MOST_STEPS:
        for snake in game.snakes:
            snake.turn(rng.choice(list(Direction)))
        contest.step()
        if game.steps % 5 == 0 or contest.over:
            check_the_grid(game)
    assert contest.over or game.rules.mode != "feast"

    variant = load_variant("arcade")._replace(rules=game.rules)
    if len(game.snakes) == 1:
        replay = SnakeReplay(variant, game.seed, 8).with_result(game)
    else:
        replay = replay_of(contest, variant, Seats(len(game.snakes), ()), 8)
    replay_from_data(json.loads(json.dumps(to_data(replay))), GAMES).verify()
