"""A snake that has lost a life, and waits to go on."""

import pytest

from gridcade._core.options import TURN_BASED
from gridcade._games.snake.campaign.stage_select import StageSelect
from gridcade._games.snake.match.play import Match, MatchPlay
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.speed import Speed
from gridcade.snake._facade import load_variant
from tests.support.player import Player, snake_title


def match(speed=7, **rules):
    variant = load_variant("arcade")
    variant = variant._replace(rules=variant.rules.replace(**rules))
    rounds = Match(variant, Seats(1, ("hard",)), 3, 1)
    return Player(lambda context: MatchPlay(context, rounds, Speed(speed)))


def alone(speed):
    player = snake_title("arcade", rules={"lives": 3, "height": 6})
    player.app._stack[-1]._speed.chosen = speed
    return player.press("enter")


def hold(player, key, seconds):
    player.press(key).wait(0.5)
    for _ in range(round(seconds / 0.05)):
        player.press(key).wait(0.05)
    return player


@pytest.mark.parametrize(
    "start",
    [
        lambda: Player(StageSelect).press("enter", "enter"),
        lambda: alone(TURN_BASED),
        lambda: alone(15),  # It crashes before the key has begun to repeat.
        lambda: match(TURN_BASED, lives=3),
    ],
)
def test_a_held_key_costs_only_one_life(start):
    player = hold(start(), "up", 6)
    snake = player.game.snake
    assert (snake.lives, snake.waiting) == (2, True)
    assert not player.wait(0.3).press("up").wait(0.1).game.snake.waiting


def test_in_a_feast_it_sets_off_by_itself_after_two_seconds():
    player = match(mode="feast")
    while not player.game.snake.waiting:
        player.move()
    assert player.wait(1.9).game.snake.waiting
    snake = player.wait(0.4).game.snake
    assert (snake.waiting, snake.alive) == (False, True)


def test_the_result_asks_nobody_to_steer():
    player = match(mode="feast")
    while not player.game.snake.waiting:
        player.move()
    player = match(mode="feast", round_moves=player.game.steps + 1)
    while not player.dialog:
        player.move()
    assert (player.game.snake.waiting, player.app.frame().page.notice) == (True, None)
