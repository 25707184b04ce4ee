"""A game alone waits for the first key, and a match counts down."""

import pytest

from gridcade._games.snake.campaign.stage_select import StageSelect
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._games.snake.solo.title import DailyTitle
from gridcade._store import saves
from gridcade.snake import VARIANTS
from tests.support.drawing import R, U
from tests.support.player import Player, snake, snake_title


def assert_waits_and_then_goes(player, words="Press an arrow key to start."):
    steps = player.game.steps
    assert (player.dialog, player.app.wait()) == (None, None)
    assert (player.wait(60).game.steps, words in player.text) == (steps, True)
    player.press(player.game.view().safe_turns[0].value).move().move()
    assert (player.game.steps, words in player.text) == (steps + 2, False)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_waits_at_first_and_after_play_again(variant):
    player = snake_title(variant, rules={"edge": "wall", "health": 1}).press("enter")
    assert_waits_and_then_goes(player)
    assert player.wait(60).game.over
    assert_waits_and_then_goes(player.press("y"))


def test_the_daily_and_a_stage_wait():
    assert_waits_and_then_goes(Player(DailyTitle).press("enter"))
    assert_waits_and_then_goes(Player(StageSelect).press("enter", "enter"))


def test_a_resumed_save_waits():
    snake("arcade").move().quit()
    player = snake_title("arcade").click("[ Continue")
    assert_waits_and_then_goes(player, "Press an arrow key to go on.")


@pytest.mark.parametrize("keys", ["p p", "? esc", "space right space", "esc n", "/ /"])
def test_it_still_waits_after_a_dialog(keys):
    assert_waits_and_then_goes(snake_title("arcade").press("enter", *keys.split()))


def test_the_first_key_steers():
    player = snake_title("arcade").press("enter", "up").wait(0.2)
    assert (player.game.steps, player.game.snake.heading) == (1, U)


@pytest.mark.parametrize("variant", ["arcade", "classic"])
def test_turning_back_as_the_first_key_starts_straight_on(variant):
    ours = snake_title(variant).press("enter", "left").move().game.snake
    assert (ours.alive, ours.heading) == (True, R)


def test_a_click_ahead_of_the_snake_starts_it():
    player = snake_title("arcade").press("enter")
    player.app.touch(player.game.snake.head.step(R, 3))
    assert player.move().game.steps == 1


def test_a_game_with_no_direction_key_is_neither_saved_nor_ranked(command):
    player = snake_title("arcade").press("enter", "/", "p").wait(1)
    assert player.game.steps
    assert saves.recent(player.store, 1) == []
    assert player.wait(9).dialog == "Game over"
    assert ("[ Watch the replay ]" in player.text, "my name" in player.text) == (True, False)
    player.quit()
    assert command("scores").out == "No scores yet.\n"


def test_three_numbers_come_before_the_first_move_of_a_match():
    player = Player(MatchSetup).press("enter")
    for count in (3, 2, 1):
        assert (f"Get ready: {count}" in player.text, player.game.steps) == (True, 0)
        player.move()
    assert ("Get ready" in player.text, player.game.steps) == (False, 1)


def test_a_pause_holds_the_countdown():
    player = Player(MatchSetup).press("enter").move().press("p").wait(9).press("p")
    assert "Get ready: 2" in player.text
