"""A copy of a game plays on as the original would, and neither can change the other."""

import copy
import pickle
import random

import pytest

from gridcade import Direction
from gridcade.snake import Game, Shape, load_rules
from gridcade.snake._facade import make_bot, moves_of
from tests.support.mixes import MIXES, contents, mixed_game


def play_on(game, seed, steps):
    """Mostly good turns, some of them queued. Returns all that happened."""
    rng, bots, events = random.Random(seed), [make_bot("easy") for _ in game.snakes], []
    for _ in range(steps):
        events += game.step()
        for snake, bot in zip(game.snakes, bots, strict=True):
            is_careful = snake.alive and rng.random() < 0.93
            snake.turn(bot.turn(game, snake.number) if is_careful else rng.choice([*Direction]))
    return events, contents(game._position), moves_of(game), game.winner


@pytest.mark.parametrize("seed", range(MIXES))
@pytest.mark.parametrize("copied", [Game.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_plays_on_alike_and_apart(seed, copied):
    rng = random.Random(seed)
    game = mixed_game(rng)
    game.snake.colour = "#123456"
    game.snake.set_shape(Shape.ROUND, 0)
    play_on(game, seed, rng.randrange(40))
    kept = copy.deepcopy(contents(game._position))
    twin = copied(game)
    assert contents(twin._position) == kept
    played = play_on(twin, seed, 60)
    assert contents(game._position) == kept
    assert play_on(game, seed, 60) == played


def test_a_copys_snake_can_grow_at_either_end():
    game = Game(load_rules("wrap").replace(foods=300), seed=1)
    twin = game.copy()
    for each in game, twin:
        for _ in range(12):
            each.step()
            each.snake.add_segment()
    assert list(twin.snake) == list(game.snake)
    assert len(twin.snake) > 2 * len(Game("wrap").snake)
