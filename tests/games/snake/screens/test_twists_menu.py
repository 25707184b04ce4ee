import pytest

from gridcade._games.snake.match.setup import MatchSetup
from gridcade._games.snake.records.labels import twist_name
from gridcade._games.snake.screens.twists import TwistsMenu
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import describe, table_name, twist_explanation, twists_of
from gridcade.snake import Game, Rules
from gridcade.snake._facade import TWISTS, load_variant
from tests.support.player import Player, from_home, snake, snake_title

every_twist = pytest.mark.parametrize("twist", TWISTS)


def title(name="arcade"):
    return from_home("snake", name)


def twisted(**changes):
    variant = load_variant("arcade")
    return variant._replace(rules=variant.rules.replace(**changes))


@every_twist
def test_the_menu_explains_a_twist_and_turns_it_on_and_off(twist):
    line, row = twist_explanation(twist, Rules()), twist_name(twist).capitalize()
    player = snake_title("arcade").click("[ Twists ]").click(row)
    assert line in player.text
    assert line in player.press("esc").app.frame().page.widgets[2].text
    assert twists_of(player.click("[ Start").game.rules) == [twist]
    player = snake_title("arcade").click("[ Twists ]").click(row).press("enter", "esc")
    assert player.click("[ Start").game.rules == Game("arcade").rules


def test_each_twist_has_a_picture_of_its_own():
    player, pictures = snake_title("arcade").click("[ Twists ]"), set()
    for _ in TWISTS:
        pictures.add(tuple(row[42:] for row in player.rows[3:12]))
        player.press("down")
    assert len(pictures) == len(TWISTS)


def test_the_start_button_starts_a_game_or_a_match_with_the_twists():
    alone = snake_title("arcade").click("[ Twists ]").press("enter", "up", "pgdn", "down", "enter")
    match = Player(MatchSetup).click("[ Twists ]").press("enter").click("[ Start ]")
    for player, snakes in ((alone, 1), (match, 2)):
        assert (twists_of(player.game.rules), len(player.game.snakes)) == (["walls"], snakes)


def test_twists_that_cannot_go_together_get_their_cause():
    player = snake_title("arcade").click("[ Twists ]").click("Extra lives").click("No dying")
    assert "No dying cannot go with extra lives" in player.text
    assert twists_of(player.press("esc").click("[ Start").game.rules) == ["lives"]


def test_whoever_opens_the_menu_can_refuse_a_change():
    def for_two(rules):
        Game(rules.replace(mode="survival"), snakes=2)

    player = Player(lambda context: TwistsMenu(context, twisted(), Speed(7), for_two))
    assert "cannot go with survival" in player.click("No dying").text


def test_size_foods_speed_and_twists_are_remembered():
    player = title().click("[ Twists ]").click("Poison").click("Size").click("Speed")
    player.click("Foods").press("right", "right", "esc").quit()
    player = title()
    assert "8 moves/s" in player.text
    rules = player.start().game.rules
    assert (rules.poisons, rules.width, len(player.game.foods)) == (3, 30, 3)
    assert twists_of(title("wrap").start().game.rules) == []


def test_twists_go_with_the_player_to_another_map():
    player = title().click("[ Twists ]").click("Crates").press("esc")
    rules = player.click("[ Maps ]").click("Pillars").click("[ Start").game.rules
    assert (rules.crates, rules.map.title) == (True, "pillars")


def test_a_round_of_every_size_loses_nothing_of_the_map():
    player = snake_title("molt").click("[ Twists ]").click("Size")
    while "40x20" not in player.text:
        player.press("right")
    player.press("left", "left", "left", "esc", "enter").click("Size").press("right", "right")
    assert player.press("esc").click("[ Start").game.rules == Game("molt").rules


def test_tables_and_help_name_the_twists():
    assert table_name(twisted(poisons=3, foods=2), 7, "") == "Arcade, poison, 2 foods, speed 7"
    assert table_name(twisted(poisons=9), 7, "") == "Arcade, poison, changed rules, speed 7"
    assert "shortens you by 9" in describe(twisted(shrink_by=9))
    many = twisted(poisons=3, sight=5, crates=True, lives=3)
    assert "poison, extra lives, darkness, crates." in describe(many)


def test_each_life_that_is_lost_shows_with_its_cause():
    player = snake("arcade", rules={"lives": 2})
    assert "Lives 2" in player.text
    assert "Crashed into the wall. Steer to go on." in player.wait(9).text
    assert "Lives 1" in player.text
    assert player.press("up").wait(9).message.startswith("Crashed into the wall.")


def test_a_mode_shows_its_time_and_hunger():
    rules = {"mode": "feast", "round_moves": 14, "edge": "wrap"}
    player = snake("arcade", rules=rules)
    assert "Time 0:02" in player.text
    assert "The time is up." in player.wait(9).text
    assert "168/168" in snake("arcade", rules={"mode": "royale"}).text


@pytest.mark.parametrize("option", [*TWISTS.values(), ("mode", "feast"), ("mode", "royale")])
def test_turn_based_play_never_moves_by_itself_and_never_sticks(option):
    player = snake_title("arcade", rules=dict([option]))
    player.app._stack[-1]._speed.chosen = 0
    game = player.press("enter").game
    for _ in range(150):
        steps, head = game.steps, game.snake.head
        goal = (*game.foods, *game.extras.crates, head)[0]
        safe = game.view().safe_turns
        # For the first moves straight on, which is into the wall if a crash is not the end.
        may_crash = game.rules.lives > 1 or game.rules.no_dying or game.rules.mode == "feast"
        if steps < 13 and may_crash and not game.snake.waiting:
            way = game.snake.heading
        elif safe:
            way = min(
                safe, key=lambda w: sum(abs(a - b) for a, b in zip(head.step(w), goal, strict=True))
            )
        else:
            break
        player.press(way.value)
        assert game.steps == steps + 1
        if game.over:
            break
        if not game.snake.alive:
            player.wait(9)
        assert (game.snake.alive, player.app.wait()) == (True, None)
    assert game.steps > 13
