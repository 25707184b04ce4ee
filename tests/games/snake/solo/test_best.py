from gridcade._games.snake.records.scores import SCORES
from gridcade._shell.home import HomeScreen
from tests.support.player import Player, from_home, snake, snake_title


def played(foods):
    return snake("arcade", seed=5).hunt(foods).wait(9)


def test_the_best_shows_at_home_on_the_title_page_on_the_panel_and_at_the_end():
    assert "best" not in snake_title("arcade").text
    assert "A new best!" in played(2).text
    assert "Best 2. Arcade" in from_home("snake").text
    assert "at this speed is 2." in snake_title("arcade").text
    assert "Best 2" in snake("arcade").text
    for foods in (1, 2):
        ending = played(foods).text
        assert "at this speed is 2." in ending
        assert "new best" not in ending
    assert "A new best!" in played(3).text


def test_each_speed_has_its_own_best():
    played(2)
    player = snake_title("arcade").press("up", "right")
    assert "Your best" not in player.text
    assert "Your best" in player.press("left").text
    assert "Best" not in player.start().press("space", "left", "space").text


def test_a_game_that_a_bot_helped_with_is_nobodys_best():
    player = played(1)
    helped = player.app._stack[-1]._attempt.replay._replace(assisted=True, score=50)
    player.store.write_now(lambda db: SCORES.insert(db, "helped", helped))
    assert "Best 1." in from_home("snake").text
    assert "at this speed is 1." in snake_title("arcade").text


def test_classic_counts_its_best_in_length_and_says_when_it_is_new():
    assert "New best 6" in snake("classic").hunt(1).wait(20).text
    assert "Best length 6." in from_home("snake").text


def test_the_ghost_plays_the_best_game_again_and_the_lead_shows():
    played(2)
    player = snake_title("arcade", seed=9).click("Race your best")
    assert player.game.seed == 5
    player.hunt(2)
    assert list(player.board.ghost) == list(player.game.snake)
    assert "Ahead 0" in player.text
    assert "Ahead 1" in player.hunt(3).text
    assert "You beat your best game by 1." in player.wait(9).text


def test_a_race_from_the_ending_survives_save_and_continue():
    player = played(2).click("Race your best")
    # Round and round, while the ghost eats.
    while "Behind 1" not in player.text:
        player.press(("down", "left", "up", "right")[player.game.steps % 4]).move()
    ghost = list(player.board.ghost)
    player.quit()
    again = Player(HomeScreen).press("enter")
    assert (list(again.board.ghost), "Behind 1" in again.text) == (ghost, True)
    assert "Your best game won by 2." in again.press(again.game.snake.heading.value).wait(9).text


def test_classics_question_hides_none_of_the_skeleton_and_names_its_keys():
    player = snake("classic").press("left").wait(2)
    assert player.dialog is None
    assert all(
        text in player.text for text in ("XXXXO", "Play again?", "Y play again", "Other keys")
    )
