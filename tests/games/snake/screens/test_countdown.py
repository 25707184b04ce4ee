from gridcade._store import saves
from tests.support.drawing import U
from tests.support.player import snake_title


def test_three_numbers_come_before_the_first_move():
    player = snake_title("arcade").press("enter")
    for count in (3, 2, 1):
        assert f"Get ready: {count}." in player.text
        assert player.game.steps == 0
        player.move()
    assert player.game.steps == 1
    assert "Get ready" not in player.text


def test_a_direction_key_skips_the_countdown_and_steers():
    player = snake_title("arcade").press("enter", "up").wait(0.2)
    assert (player.game.steps, player.game.snake.heading) == (1, U)


def test_a_pause_holds_the_countdown():
    player = snake_title("arcade").press("enter").move().press("p").wait(9).press("p")
    assert "Get ready: 2." in player.text


def test_a_snake_that_waits_for_a_key_has_no_countdown():
    assert "Steer to start." in snake_title("fill").press("enter").text


def test_a_game_with_no_key_pressed_is_neither_saved_nor_ranked(command):
    player = snake_title("arcade").press("enter").wait(3)
    assert player.game.steps
    assert saves.recent(player.store, 1) == []
    assert player.wait(9).dialog == "Game over"
    player.quit()
    assert command("scores").out == "No scores yet.\n"
