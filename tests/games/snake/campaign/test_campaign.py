"""Playing Snake's campaign."""

from functools import partial

import pytest

from gridcade import GridcadeError
from gridcade._core.geometry import BY_LETTER
from gridcade._games.snake.campaign import play
from gridcade._games.snake.campaign.chapters import places
from gridcade._games.snake.campaign.stage import read_stage
from gridcade._games.snake.campaign.stage_select import StageSelect
from gridcade._games.snake.records.bests import stars_won
from gridcade._games.snake.spec import SnakeSpec
from gridcade._shell.home import HomeScreen
from gridcade._store import saves
from gridcade.snake._facade import make_bot
from tests.games.snake.campaign.test_stages import WINS, stage_text
from tests.support.player import Player, from_home

FIRST = places()[0].stage


@pytest.fixture(autouse=True)
def known_seed(monkeypatch):
    monkeypatch.setattr(play, "fresh_seed", lambda: WINS[FIRST.id]["seed"])


def steer(player, letters):
    for letter in letters:
        player.press(BY_LETTER[letter].value).move()
    return player


def win(player):
    bot = make_bot("medium")
    while not player.game.over:
        player.press(bot.choose(player.game.view()).value).move()
    return player.wait(1)


def crash(player):
    lives = player.game.snake.lives
    while player.game.snake.lives == lives and not player.game.over:
        steer(player, "u")
    return player


def three_stars():
    return steer(Player(StageSelect).press("enter", "enter"), WINS[FIRST.id]["moves"]).wait(1)


def test_a_newcomer_is_told_the_rules_and_cannot_skip_ahead():
    player = Player(StageSelect).press("right", "enter")
    assert player.dialog is None
    assert "Clear stage 1 to open it." in player.text
    player.press("left", "enter")
    for words in ("closed. Eat 4 to open it", "Lose no life", f"at most {FIRST.par} moves"):
        assert words in player.text
    for number, cause in ((2, "stage 2 is locked"), (0, "no stage 0"), (999, "no stage 999")):
        with pytest.raises(GridcadeError, match=cause):
            Player(partial(StageSelect, number=number))


def test_the_exit_says_that_it_is_closed_until_it_opens():
    player = Player(StageSelect).press("enter", "enter")
    assert "closed exit" in player.text
    seen = [
        steer(player, move).app.frame().page.notice.text for move in WINS[FIRST.id]["moves"][:-1]
    ]
    closed = [f"The exit is closed. Eat {left} more to open it." for left in (4, 3, 2, 1)]
    assert list(dict.fromkeys(seen)) == [*closed, "The exit is open!"]
    assert "closed exit" not in player.text


def test_a_crash_into_the_closed_exit_says_so():
    player = Player(StageSelect).press("enter", "enter")
    (x, y), head = player.game.rules.exit, player.game.snake.head
    steer(player, "d" * (y - head.y) + "r" * (x - head.x))
    assert "Crashed into the exit, which is still closed." in player.text
    assert "Crashed into the wall." in crash(player.wait(1)).text


def test_a_flawless_win_earns_three_stars_and_a_life_that_are_there_tomorrow():
    player = three_stars()
    assert "★ ★ ★" in player.text
    assert player.press("enter").dialog == "Stage 2: Old oak"
    assert player.game.snake.lives == 4
    player.quit()
    assert "3 stars." in from_home("snake").text
    assert "Stars 3/150  Lives 4" in Player(StageSelect).text
    assert Player(partial(StageSelect, number=2)).dialog == "Stage 2: Old oak"
    assert "* * *" in Player(StageSelect, ascii=True, colours=0).text


def test_a_worse_win_carries_fewer_lives_on_takes_no_star_away_and_verifies():
    player = three_stars().click("Try again").press("enter")
    win(crash(crash(player)))
    assert "☆   Lose no life" in player.text
    assert player.press("enter").game.snake.lives == 2
    assert stars_won(player.store) == {FIRST.id: 3}
    (table,) = SnakeSpec().scoreboard().lists(player.store, 10)
    assert len(table.games) == 2
    for game in table.games:
        game.replay.verify()


def test_running_out_of_lives_costs_only_that_try():
    player = three_stars().press("enter", "enter")
    while not player.game.over:
        crash(player)
    assert player.wait(1).dialog == "Game over"
    assert player.press("enter").dialog == "Stage 2: Old oak"
    assert player.game.snake.lives == 3
    assert stars_won(player.store) == {FIRST.id: 3}
    assert not saves.recent(player.store, 9)


@pytest.mark.parametrize("first_screen", [HomeScreen, StageSelect])
def test_a_stage_left_halfway_goes_on(first_screen):
    moves = WINS[FIRST.id]["moves"]
    steer(Player(StageSelect).press("enter", "enter"), moves[:9]).quit()
    player = Player(first_screen).press("enter")
    assert player.wait(9).game.steps == 9
    assert steer(player, moves[9:]).dialog == "Stage cleared!"
    assert stars_won(player.store) == {FIRST.id: 3}
    assert not saves.recent(player.store, 9)


def test_stars_outlast_a_retuned_stage():
    three_stars().quit()
    rules = FIRST.variant.rules.replace(food_to_win=2)
    retuned = FIRST._replace(variant=FIRST.variant._replace(rules=rules), par=1)
    player = win(Player(partial(play.new_stage, stage=retuned)).press("enter"))
    assert "★ ★ ☆" in player.text
    assert stars_won(player.store) == {FIRST.id: 3}


def test_stars_are_rescued_from_a_damaged_database():
    player = three_stars()
    player.quit()
    database = player.store.folder / "gridcade.sqlite3"
    database.write_bytes(b"x" * 16 + database.read_bytes()[16:])
    player = Player(StageSelect)
    assert "damaged" in player.text
    assert stars_won(player.store) == {FIRST.id: 3}


def test_a_stage_of_ones_own_leaves_the_campaign_alone(tmp_path):
    path = tmp_path / "first-bite.toml"
    path.write_text(stage_text())
    player = win(Player(partial(play.new_stage, stage=read_stage(path))).press("enter"))
    assert player.dialog == "Stage cleared!"
    assert "Next stage" not in player.text
    player.quit()
    assert "Stars 0/150  Lives 3" in Player(StageSelect).text


def test_a_stages_scores_are_named_as_the_stage_is(command):
    three_stars().quit()
    assert f"Stage 1: {FIRST.variant.title}, speed" in command("scores").out


@pytest.mark.parametrize(
    ("old", "new", "ending"),
    [
        ("food_to_win", "#", "an exit needs food_to_win, the number of foods that opens it"),
        ("food_to_win", "parr = 3\nfood_to_win", "did you mean 'par'?"),
        ("E", "?", "a pair of portals; E marks the exit"),
    ],
)
def test_a_stage_files_error_fits_a_stage(write, old, new, ending):
    with pytest.raises(GridcadeError) as error:
        read_stage(write("a.toml", stage_text().replace(old, new)))
    assert error.value.cause.endswith(ending)
