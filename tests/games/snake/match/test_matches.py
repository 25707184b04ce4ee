import re

import pytest

from gridcade import Direction
from gridcade._games.snake.match.seats import STEERING, Seats
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._games.snake.records.scores import SCORES
from gridcade._games.snake.solo.title import SnakeTitle
from gridcade.snake._variant import VARIANTS, load_variant
from tests.support.player import Player, snake_title


def setup(players, *bots, variant="arcade", mode="survival", **options):
    seats, rules = Seats(players, bots), load_variant(variant)
    return Player(lambda context: MatchSetup(context, rules, seats, 1, None, mode), **options)


def autopilot(width=6, height=6, pilot="perfect"):
    variant = load_variant("fill")
    variant = variant._replace(rules=variant.rules.replace(width=width, height=height))
    return Player(lambda context: SnakeTitle(context, variant, 1, 500, pilot=pilot)).press("enter")


def until_a_dialog(player):
    while player.dialog is None:
        player.move()
    return player.wait(1)


def headings(player):
    return [snake.heading.value for snake in player.game.snakes]


def turned_right(player):
    return [list(Direction)[(snake.heading.index + 1) % 4] for snake in player.game.snakes]


def test_four_people_each_steer_their_own_snake():
    player = setup(4).press("enter")
    assert "Get ready: 3   P1: Arrows   P2: WASD   P3: IJKL   P4: TFGH" in player.text
    ways = turned_right(player)
    keys = [key for key, (seat, way) in STEERING.items() if ways[seat] is way]
    player.press(*keys, "q").wait(2.3)
    assert (headings(player), player.dialog) == ([way.value for way in ways], None)


def test_each_controller_steers_one_snake():
    player = setup(2).press("enter")
    before, way = headings(player), turned_right(player)[1].value
    assert player.app.claim_key(f"pad-{way}", 1)
    assert not player.app.claim_key("pad-start", 1)
    assert headings(player.wait(2.3)) == [before[0], way]


def test_one_person_among_bots_has_all_the_usual_keys_which_skip_the_countdown():
    player = setup(1, "easy").press("enter")
    way = turned_right(player)[0].value
    assert headings(player.press({"up": "k", "down": "j"}[way]).wait(0.2))[0] == way


def test_a_feast_is_the_default_and_shows_its_clock_names_and_scores():
    player = setup(1, "medium", mode="").press("enter")
    assert re.search(r"2:00  Round 1 +Player 1 0 +Bot 1 \(medium\) 0", player.text)
    player.wait(2.1 + 20)
    assert "1:40" in player.text
    assert f"Bot 1 (medium) {player.game.snakes[1].score}" in player.text
    assert player.game.snakes[1].score > 0


def test_a_round_lasts_as_long_at_any_speed():
    player = setup(1, "medium", mode="feast")
    player.app.point_at("speed-bar")
    player.press("right", "right", "right", "enter")
    assert ("2:00" in player.text, player.game.rules.round_moves > 840) == (True, True)


def test_a_death_is_told_and_the_snake_comes_back_with_its_name():
    player = setup(1, "medium", mode="feast").press("enter")
    while player.game.snake.alive:
        player.move()
    assert "Player 1 dies. Crashed into the wall" in player.text
    assert "skip" not in player.text
    player.wait(3)
    assert (player.board.labels, "steer to go on" in player.text) == ({0: "Player 1"}, True)


def test_once_the_people_are_out_a_key_skips_to_the_result():
    player = setup(1, "medium", "medium", mode="royale").press("enter")
    while player.game.snake.alive:
        player.move()
    assert "skip to the result" in player.text
    player.press("enter").wait(1)
    assert (player.dialog.endswith("wins round 1"), player.game.steps > 200) == (True, True)
    assert "Crashed into the wall" in player.text


def test_a_round_is_kept_and_can_be_watched_at_once_or_later():
    player = until_a_dialog(setup(1, "medium").press("enter"))
    player.click("Watch the replay").wait(10)
    assert "Player 1 dies. Crashed into the wall. Bot 1 (medium) wins." in player.text
    later = setup(1, "medium")
    player.store.writer.flush(timeout=5)
    assert re.search(r"Survival, Arcade +Bot 1 \(medium\) wins", later.click("Replays").text)
    assert later.press("enter").wait(10).game.snakes[0].cells == player.game.snakes[0].cells


def test_people_can_be_named_and_the_names_are_remembered():
    player = setup(2).click("Names").press("down", "enter")
    player.app.paste("Żaneta\x1b[2J")
    player.press("enter").store.writer.flush(timeout=5)
    assert "Żaneta\ufffd[2J: WASD" in setup(2).press("enter").text


def test_twists_that_cannot_go_with_the_mode_are_refused_with_the_cause():
    player = setup(1, "medium", mode="feast").click("Twists").click("Extra lives")
    assert "Extra lives cannot go with feast" in player.text


def test_rounds_are_counted_until_one_has_won_the_match():
    player = setup(1, "medium").press("enter")
    titles = []
    while not titles or "match" not in titles[-1]:
        titles.append(until_a_dialog(player).dialog)
        text = player.text
        player.press("enter")
    assert titles[0] == "Bot 1 (medium) wins round 1"
    assert (titles[-1], "Wins 3/3, score" in text) == ("Bot 1 (medium) wins the match", True)
    assert "Round 1" in player.text


def test_the_set_up_keeps_to_eight_snakes_and_at_least_two():
    player = setup(1, *["hard"] * 7)
    player.app.point_at("players")
    assert len(player.press("right", "right", "enter").game.snakes) == 8
    player = setup(2)
    player.app.point_at("players")
    assert len(player.press("left", "left", "enter").game.snakes) == 2


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("ascii", [False, True])
def test_eight_snakes_differ_without_their_colours(variant, ascii):
    player = setup(0, *["hard"] * 8, variant=variant, size=(160, 70), colours=0, ascii=ascii)
    player.press("enter").wait(2.2).draw()
    where = next(r for r in player.display._canvas.regions if r.cell_at)
    spots = {
        where.cell_at(x, y): (x, y)
        for y in range(70)
        for x in range(160)
        if where.rect.contains(x, y)
    }
    snakes = [snake for snake in player.game.snakes if len(snake) > 1]
    looks = {player.char(*spots[snake.cells[1]]).data for snake in snakes}
    assert len(looks) == len(snakes)


def test_the_picker_shows_each_map_and_hands_it_to_the_game():
    player = snake_title("wrap").click("Maps")
    assert ("Maps" in player.text, "Crossroads" in player.text) == (True, True)
    before = player.text
    assert player.press("down").text != before
    player.click("Fortress").click("Start")
    assert player.game.rules.map.title == "fortress"


def test_the_autopilot_shows_its_plan_and_fills_the_board_and_is_not_ranked():
    player = autopilot().move()
    assert ("take over" in player.text, "·" in player.text) == (True, True)
    assert "The bot wins!" in until_a_dialog(player).text
    assert SCORES.table_keys(player.store) == []


def test_a_key_takes_over_at_a_human_speed_and_the_result_is_assisted():
    player = autopilot(12, 12).wait(0.2)
    steps = player.game.steps
    player.press("up").wait(0.15)
    assert (steps > 90, player.game.steps - steps, player.board.plan()) == (True, 1, ())
    until_a_dialog(player)
    (key,) = SCORES.table_keys(player.store)
    table = SCORES.table(player.store, key)
    assert SCORES.best(player.store, table, 1)[0].replay.assisted


def test_the_autopilot_says_when_it_cannot_promise():
    assert "A win is not promised, as both sides of the field are odd." in autopilot(7, 7).text


def test_a_bot_at_fault_loses_the_round_and_the_table_says_why(write, capsys):
    bot = write("bad.py", "def choose(view):\n    print('noise')\n    return 7\n")
    player = until_a_dialog(setup(1, f"{bot}:choose").press("enter"))
    assert (player.dialog, "it returned 7" in player.text) == ("Player 1 wins round 1", True)
    assert capsys.readouterr().out == ""


def test_a_mode_that_cannot_go_with_the_twists_says_so_at_once():
    player = setup(1, "medium").click("Twists").click("Extra lives").press("esc")
    player.app.point_at("mode")
    assert "Extra lives cannot go with feast" in player.press("right").text
    assert "cannot" not in player.press("right").text
