from itertools import pairwise

import pytest

from gridcade import GridcadeError, Point
from gridcade._cli.commands.snake import MODES as MODE_FLAGS
from gridcade._cli.commands.snake import TWISTS as TWIST_FLAGS
from gridcade.snake import Cause, Cell, Game, Outcome, Placed, Rules, load_rules
from gridcade.snake._facade import MODES, TWISTS, Contest, grid_of, make_bot
from tests.support.drawing import D, L, R, U, check, draw, game_from


def steps_by_a_bot(meals, **twists):
    """Yields the game and each step's events, until so many foods are eaten."""
    game = Game(load_rules("arcade").replace(bonus_every=0, **twists), seed=3)
    contest = Contest(game, [make_bot("hard")])
    while game.snake.eaten < meals:
        assert not contest.over
        yield game, contest.step()


def with_things(drawing, crates=(), goals=(), poisons=()):
    game = game_from("arcade", drawing, crates=bool(crates))
    for cell in (*game.extras.crates, *game.extras.poisons):
        if game.at(cell) in (Cell.CRATE, Cell.POISON):
            grid_of(game)[game._field.cell(cell)] = Cell.GROUND
    things = {"crates": crates, "goals": goals, "poisons": poisons}
    things = {name: tuple(Point(*cell) for cell in cells) for name, cells in things.items()}
    game._position.extras = game.extras._replace(**things)
    for what, cells in ((Cell.CRATE, crates), (Cell.POISON, poisons)):
        for cell in cells:
            grid_of(game)[game._field.cell(cell)] = what
    return game


def test_the_command_line_offers_every_twist_and_mode():
    assert (tuple(TWISTS), MODES) == (TWIST_FLAGS, MODE_FLAGS)


def test_a_wall_grows_after_every_second_meal_and_touches_no_other():
    *_, (game, _) = steps_by_a_bot(20, wall_every=2)
    walls = game.extras.walls
    assert len(walls) == 10
    assert all(max(abs(a.x - b.x), abs(a.y - b.y)) > 1 for a in walls for b in walls - {a})


def test_poison_moves_at_each_meal_and_never_lands_by_the_head():
    moves = 0
    for game, events in steps_by_a_bot(10, poisons=3):
        for placed in (event for event in events if isinstance(event, Placed)):
            moves, head = moves + 1, game.snake.head
            assert placed.cells == game.extras.poisons != ()
            assert min(abs(x - head.x) + abs(y - head.y) for x, y in placed.cells) >= 4
    assert moves == 10


def test_poison_kills():
    game = with_things(">O... ....*", poisons=[(2, 0)])
    game.step()
    assert game.snake.death.cause is Cause.POISON


def test_food_takes_one_step_every_third_move():
    game = Game(Rules(food_moves_every=3, heading="any"), seed=1)
    places = list(game.foods)
    for _ in range(9):
        game.step()
        places += game.foods
    assert [abs(a.x - b.x) + abs(a.y - b.y) for a, b in pairwise(places)] == [0, 0, 1] * 3


def test_head_and_tail_swap_at_a_meal():
    game = check(
        "arcade",
        "-",
        """
        ......  ......
        .>v...  .O<...
        ..>O*.  ..^<<.
        """,
        swap_ends=True,
    )
    assert (game.snake.heading, game.snake.waiting) == (L, False)


def test_a_swap_that_faces_a_wall_waits_for_a_turn():
    game = game_from("arcade", ">>O*. .....", swap_ends=True)
    game.step()
    game.step()
    assert (game.snake.head, game.snake.waiting, game.over) == ((0, 0), True, False)


def test_a_berry_comes_after_five_meals_and_shortens_the_snake_for_no_points():
    *_, (game, _) = steps_by_a_bot(5, shrink_by=4)
    assert (len(game.snake), game.at(game.extras.berry)) == (8, Cell.FOOD)
    game.move_head(game.extras.berry)
    assert (len(game.snake), game.snake.score, game.extras.berry) == (4, 5, None)


def test_extra_lives_keep_the_score_and_start_the_snake_again():
    game = Game(load_rules("arcade").replace(lives=2), seed=1)
    start, game.snake.score = game.snake.cells, 7
    while game.snake.lives == 2:
        game.step(U)
    assert (game.snake.cells, game.snake.waiting, game.snake.score) == (start, True, 7)
    while not game.over:
        game.step(U)
    assert (game.outcome, game.snake.lives, game.snake.on_field) == (Outcome.CRASHED, 0, True)


def test_darkness_hides_what_is_far_from_the_head_even_across_an_edge():
    game = Game(Rules(sight=2, edge="wrap", start=(0, 5)))
    assert [game.is_lit((x, 5)) for x in (17, 18, 0, 2, 3)] == [False, True, True, True, False]
    assert Game(Rules()).is_lit((0, 0))


def test_with_no_dying_a_crash_only_stops_the_snake():
    game = game_from("arcade", ".>O *..", no_dying=True)
    game.step()
    assert (game.snake.alive, game.snake.waiting) == (True, True)
    game.step(D)
    assert draw(game) == ["..v", "*.O"]


def test_a_crate_pushed_onto_a_goal_turns_into_food():
    game = with_things(">O..... ....... .......", [(2, 0)], [(4, 0)])
    game.step()
    assert (game.extras.crates, game.foods) == (((3, 0),), ())
    game.step()
    assert (game.extras.crates, game.extras.goals, game.foods) == ((), (), ((4, 0),))


def test_a_crate_that_cannot_move_is_a_crash():
    game = with_things("..>O. ..... .....", [(4, 0)], [(2, 1)])
    assert R not in game.view().safe_turns
    game.step()
    assert game.snake.death.cause is Cause.CRATE


def test_a_crate_that_can_reach_no_goal_is_replaced():
    game = with_things("........ ....>O.. ........ ........", [(6, 1)], [(2, 2)])
    game.step()
    assert (7, 1) not in game.extras.crates
    assert len(game.extras.crates) + len(game.foods) == 1


def test_bots_push_crates():
    *_, (game, _) = steps_by_a_bot(8, crates=True)
    assert game.steps < 400


def test_the_exit_opens_at_the_quota_and_wins():
    game = game_from("arcade", ">O*.. .....", exit=(4, 0), food_to_win=1)
    assert game.at((4, 0)) is Cell.OBSTACLE
    game.step()
    assert (game.at((4, 0)), game.foods, game.over) == (Cell.EXIT, (), False)
    game.step()
    game.step()
    assert (game.outcome, game.won) == (Outcome.ESCAPED, True)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"no_dying": True, "lives": 2}, "no dying cannot go with extra lives"),
        ({"mode": "feast", "lives": 2}, "extra lives cannot go with feast"),
        ({"mode": "fest"}, "feast"),
        ({"crates": "yes"}, "crates must be true or false"),
        ({"exit": (1, 1)}, "an exit needs food_to_win"),
        ({"exit": (20, 1), "food_to_win": 1}, "not on the field's ground"),
        ({"exit": "left", "food_to_win": 1}, "exit must be"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(changes, cause):
    with pytest.raises(GridcadeError, match=cause):
        Rules(**changes)
