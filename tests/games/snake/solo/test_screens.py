import pytest

from gridcade.snake import VARIANTS
from tests.support.drawing import D, L, U, towards
from tests.support.player import from_home, snake, snake_title

every_variant = pytest.mark.parametrize("variant", VARIANTS)


def steer(player, goal):
    return player.press(towards(player.game, goal).value).move()


@every_variant
def test_the_title_page_waits_for_enter(variant):
    player = snake_title(variant)
    assert player.app.wait() is None
    assert player.press("up", "enter").game.steps == 0


@every_variant
@pytest.mark.parametrize("keys", [("left", "down"), "as", "hj"])
def test_three_sets_of_direction_keys(variant, keys):
    player = snake(variant, rules={"heading": "up", "start": "centre"})
    player.press(*keys)
    assert [player.move().game.snake.heading for _ in keys] == [L, D]


@every_variant
@pytest.mark.parametrize("key", ["p", "enter"])
def test_two_pause_keys(variant, key):
    player = snake(variant, rules={"heading": "up", "start": "centre"}).press(key)
    assert (player.dialog, player.app.wait()) == ("Paused", None)
    assert player.wait(5).press(key).dialog is None
    assert player.app.wait() == pytest.approx(1 / player.game.rules.speed)


def test_esc_leaves_a_game_that_has_not_begun_without_asking():
    player = from_home("snake").press("enter")
    assert "Press an arrow key" in player.text
    assert player.press("esc").dialog is None
    assert "The four originals" in player.text


@every_variant
def test_esc_asks_before_it_quits(variant):
    player = snake(variant).press("up", "esc")
    assert (player.dialog, player.app.wait()) == ("Quit this game?", None)
    for no in ("n", "esc", "enter"):
        assert player.press(no).dialog is None
        player.press("esc")
    assert not player.press("y").app.running


@every_variant
def test_space_opens_a_speed_control(variant):
    player = snake(variant, speed=5, rules={"heading": "up", "start": "centre"})
    player.press("space", "right", "right", "left")
    assert "6 moves/s" in player.text
    assert player.press("space").app.wait() == pytest.approx(1 / 6)


@every_variant
def test_help_tells_the_rules_and_keys_and_the_main_keys_always_show(variant):
    player = snake(variant)
    assert all(word in player.text for word in ("steer", "pause", "it works", "? help", "quit"))
    assert "Arrows, WASD, HJKL" in player.press("?").text
    assert ("Leave by one edge" in player.message) == (player.game.rules.edge == "wrap")


def test_the_speed_bar_and_pause_button_take_clicks():
    player = snake("molt").click("[Pause]")
    assert player.dialog == "Paused"
    assert "30 moves/s" in player.click("Space speed  ").click(" ▶", dx=-1).text
    assert "25 moves/s" in player.click("◀").text


def test_a_held_key_does_not_speed_the_game_up():
    player = snake("wrap", speed=10)
    for _ in range(305):
        player.press("right").wait(0.01)
    assert player.game.steps == 30


def test_lateness_does_not_add_up_and_a_stall_causes_no_burst():
    player = snake("wrap", speed=10)
    for _ in range(100):
        player.move(late=0.004)
    assert player.now == pytest.approx(10.004)
    assert player.move(late=3).game.steps == 101


def test_arcade_speeds_up_as_the_snake_grows():
    player = snake("arcade")
    first = player.app.wait()
    while len(player.game.snake) < 10:
        steer(player, player.game.foods[0])
    assert player.app.wait() == pytest.approx(1 / 8.05)
    assert first == pytest.approx(1 / 7)


def test_molts_panel_follows_health_score_and_mice():
    player = snake("molt")
    while not player.game.snake.eaten:
        steer(player, player.game.foods[0])
    assert all(part in player.rows[0] for part in ("Health ██████████ 5/5", "1/30", "Score 10"))
    player.game.move_head((6, 4))
    player.press("up", "left", "up").wait(2)
    assert "Health ████████░░ 4/5" in player.rows[0]
    assert "Ouch" in player.text
    assert player.app.wait() is None


def test_molts_cover_offers_every_map():
    player = snake_title("molt").press("up", "up")
    maps = {player.press("right").app.frame().page.widgets[-2].value for _ in range(30)}
    assert len(maps) == 18
    assert player.press("left", "enter").game.rules.map.title.capitalize() in maps


def test_classics_ending_in_order():
    player = snake("classic").press("left").move()
    for body in ("OOOOO", "XOOOO", "XXOOO", "XXXOO"):
        assert body in player.text
        assert "Game over" not in player.text
        player.move()
    assert "XXXXO" in player.text
    assert "Game over" in player.text
    x, y = player.find("XXXXO")
    assert player.char(x, y).fg == "brightwhite"
    assert "again?" not in player.wait(0.49).text
    assert "Play again?" in player.wait(0.02).text


@every_variant
def test_keys_pressed_during_the_death_do_not_answer_the_question(variant):
    player = snake(variant, rules={"edge": "wall", "health": 1}).press("up")
    while not player.game.over:
        player.move()
    dead = player.game
    while player.app.wait() is not None:
        player.press("y", "n", "enter", "esc").move()
    assert "Play again" in player.text
    assert player.game is dead


def test_a_key_held_through_the_death_does_not_answer_either():
    player = snake("classic").press("left")
    for _ in range(100):
        player.press("left").wait(0.03)
    assert "Play again?" in player.text


@pytest.mark.parametrize(
    ("key", "again"), [("y", True), ("t", True), *((k, False) for k in ("n", "x", "enter", "up"))]
)
def test_in_classic_y_and_t_play_again_and_any_other_key_leaves(key, again):
    player = snake("classic").press("left").wait(2).press(key)
    assert player.app.running == again
    assert not again or (player.game.steps, player.dialog) == (0, None)


def test_elsewhere_a_stray_key_does_not_leave():
    player = snake("arcade").wait(9).press("x", "enter")
    assert not player.game.over
    assert not player.press("up").wait(9).press("n").app.running


def test_a_full_board_is_a_win():
    player = snake("fill", rules={"width": 2, "height": 2})
    tour = {(0, 0): "right", (1, 0): D.value, (1, 1): L.value, (0, 1): U.value}
    while not player.game.over:
        player.press(tour[player.game.snake.head]).move()
    assert player.dialog == "You win!"
    assert "The board is full." in player.text
