import pytest

from gridcade._games.snake.match import Seats
from gridcade._games.snake.scores import SCORES
from gridcade._games.snake.screens.match_setup import MatchSetup
from gridcade._games.snake.screens.title import SnakeTitle
from gridcade.snake._variant import VARIANTS, load_variant
from tests.support.player import Player, snake_title


def setup(players, *bots, variant="arcade", **options):
    seats = Seats(players, bots)
    return Player(lambda context: MatchSetup(context, load_variant(variant), seats, 1), **options)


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


def test_four_people_each_steer_their_own_snake():
    player = setup(4).press("enter")
    assert "P1 Arrows   P2 WASD   P3 IJKL   P4 TFGH   Get ready: 3" in player.text
    player.press("up", "s", "k", "t", "q").wait(2.3)
    assert (headings(player), player.dialog) == (["up", "down", "down", "up"], None)


def test_each_controller_steers_one_snake():
    player = setup(2).press("enter")
    assert (player.app.claim_key("pad-up", 1), player.app.claim_key("pad-start", 1)) == (
        True,
        False,
    )
    assert headings(player.wait(2.3)) == ["right", "up"]


def test_one_person_among_bots_has_all_the_usual_keys():
    assert headings(setup(1, "easy").press("enter", "j").wait(2.3))[0] == "down"


def test_rounds_are_counted_until_one_has_won_the_match():
    player = setup(1, "medium").press("enter")
    titles = []
    while not titles or "match" not in titles[-1]:
        titles.append(until_a_dialog(player).dialog)
        text = player.text
        player.press("enter")
    assert titles[0] == "Bot 1 (medium) wins round 1"
    assert (titles[-1], "3 of 3" in text) == ("Bot 1 (medium) wins the match", True)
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
    assert "It wins!" in until_a_dialog(player).text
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
