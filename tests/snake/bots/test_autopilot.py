import pytest

from gridcade.snake import Game, Map, Outcome, load_rules
from gridcade.snake._bots import make_bot
from gridcade.snake._bots.lanes import all_lanes
from gridcade.snake._contests.contest import Contest
from gridcade.snake._contests.simulation import play_games

FILL = load_rules("fill")
SIZES = [(w, h) for w in range(2, 9) for h in range(2, 9) if w * h % 2 == 0]


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_it_fills_every_small_board_with_an_even_side(width, height):
    rules = FILL.replace(width=width, height=height)
    rows = play_games(rules, ["perfect"], False, range(12))
    assert {(row["outcome"], row["length"]) for row in rows} == {("filled", width * height)}


@pytest.mark.parametrize("variant", ["arcade", "classic", "square", "wrap"])
@pytest.mark.parametrize("size", [(14, 12), (13, 12), (12, 13)])
def test_it_fills_the_board_under_the_other_variants(variant, size):
    rules = load_rules(variant).replace(width=size[0], height=size[1])
    assert make_bot("perfect").caveat(Game(rules).view()) == ""
    assert {row["outcome"] for row in play_games(rules, ["perfect"], False, range(3))} == {"filled"}


def test_after_every_meal_the_body_keeps_to_the_lanes():
    for seed in range(5):
        game = Game(FILL.replace(width=12, height=9), seed=seed)
        contest, lanes = Contest(game, [make_bot("perfect")]), list(all_lanes(12, 9))
        while not contest.over:
            if len(contest.step()) > 1:
                lanes = [each for each in lanes if each.allow(game.view().me._body)]
        assert (game.outcome, len(lanes)) == (Outcome.FILLED, 1)


def test_it_takes_far_fewer_steps_than_a_fixed_tour():
    rows = play_games(FILL.replace(width=10, height=10), ["perfect"], False, range(40))
    assert sum(row["steps"] for row in rows) / 40 < 1030


def test_its_plan_is_the_way_that_it_then_goes():
    game, bot = Game(FILL, seed=3), make_bot("perfect")
    food = game.foods[0]
    game.step(bot.turn(game, 0))
    plan, gone = bot.plan(), []
    for _ in plan:
        game.step(bot.turn(game, 0))
        gone.append(game.snake.head)
    assert (gone, gone[-1]) == (plan, food)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (FILL.replace(width=7, height=7), "both sides of the field are odd"),
        (
            FILL.replace(map=Map.from_text("........\n.##.....\n........\n.....#..\n........")),
            "uneven chessboard colours rule out a full tour",
        ),
    ],
)
def test_where_it_cannot_promise_a_win_it_says_so_and_plays_on(rules, reason):
    assert make_bot("perfect").caveat(Game(rules).view()) == f"A win is not promised, as {reason}."
    lengths = [row["length"] for row in play_games(rules, ["perfect"], False, range(10))]
    assert sum(lengths) / 10 > 0.6 * rules.width * rules.height


@pytest.mark.parametrize("size", [(3, 3), (3, 5), (7, 5), (9, 9)])
def test_with_two_odd_sides_it_gets_to_the_last_cell(size):
    rows = play_games(FILL.replace(width=size[0], height=size[1]), ["perfect"], False, range(30))
    assert min(row["length"] for row in rows) >= size[0] * size[1] - 1
