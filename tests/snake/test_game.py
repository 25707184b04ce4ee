"""What all variants share."""

from collections import Counter

import pytest

from gridcade import GridcadeError
from gridcade.snake import (
    VARIANTS,
    Ate,
    Cell,
    Died,
    Ended,
    FoodAppeared,
    Game,
    Hit,
    Map,
    Moved,
    Outcome,
    Rules,
    load_rules,
)
from tests.support.drawing import D, L, R, U, draw, game_from, towards
from tests.support.mixes import PLAIN_VARIANTS


def test_steps_report_events():
    game = game_from("classic", ">O.* ....")
    assert game.step() == [Moved(0, (2, 0), (0, 0))]
    assert game.step() == [
        Moved(0, (3, 0), None),
        Ate(0, (3, 0), 1, False),
        FoodAppeared(*game.foods),
    ]
    assert game.step() == [Hit(0, (4, 0)), Died(0), Ended(Outcome.CRASHED)]


@pytest.mark.parametrize("variant", PLAIN_VARIANTS)
def test_a_fast_double_turn_makes_both_turns_and_kills_nobody(variant):
    game = game_from(variant, "..... >>>O. ....*")
    assert game.snake.turn(U)
    assert game.snake.turn(L)
    game.step()
    game.step()
    assert draw(game) == ["..O<.", "..>^.", "....*"]
    assert game.snake.health == game.rules.health


def test_a_held_key_does_not_fill_the_queue():
    game = Game("classic", seed=1)
    assert all(game.snake.turn(way) for way in [R] * 20 + [U] * 20 + [L])
    game.step()
    game.step()
    assert game.snake.head == (41, 9)


def test_the_queue_holds_three_turns_and_no_reversal():
    snake = Game("wrap").snake
    assert [snake.turn(way) for way in (U, D, R, D, L)] == [True, False, True, True, False]


def test_a_direction_given_to_step_replaces_the_queue():
    game = Game("wrap", seed=1)
    game.snake.turn(U)
    game.step(D)
    game.step()
    assert game.snake.head == (14, 11)


@pytest.mark.parametrize(
    "call", [lambda g: g.step("north"), lambda g: g.snake.turn(0), lambda g: g.step(U, U)]
)
def test_a_wrong_turn_is_refused(call):
    with pytest.raises(GridcadeError, match="turn"):
        call(Game())


def test_food_is_uniform_over_the_free_cells():
    rules = Rules(width=4, height=3, start_length=3)
    counts = Counter(Game(rules, seed=seed).foods[0] for seed in range(2700))
    assert set(counts).isdisjoint(Game(rules).snake.cells)
    assert len(counts) == 9
    # The chi-squared limit for 8 degrees of freedom at p = 0.001.
    assert sum((count - 300) ** 2 / 300 for count in counts.values()) < 26.1


def test_food_finds_the_one_cell_left_and_a_full_board_is_a_win():
    game = game_from("classic", ">>>v .*O<")
    game.step()
    assert game.foods == ((0, 1),)
    assert game.step()[-1] == Ended(Outcome.FILLED)
    assert (game.won, game.foods, len(game.snake)) == (True, (), 8)


@pytest.mark.parametrize("variant", ["fill", "arcade"])
@pytest.mark.parametrize("seed", range(5))
def test_a_tour_fills_the_board_and_food_never_lands_on_the_body(variant, seed):
    game = Game(
        load_rules(variant).replace(width=6, height=6, heading="any", start_length=1), seed=seed
    )
    while not game.over:
        x, y = game.snake.head
        along, end = (R, 5) if y % 2 == 0 else (L, 0 if y == 5 else 1)
        game.step(U if x == 0 and y > 0 else D if x == end else along)
        assert set(game.foods).isdisjoint(game.snake.cells)
    assert (game.outcome, len(game.snake)) == (Outcome.FILLED, 36)


def test_ground_that_a_map_seals_off_need_not_be_filled():
    game = Game(Rules(start_length=1).replace(map=Map.from_text(">.#.\n..#.")), seed=1)
    for way in [R, D, L, U] * 9:
        game.step(way)
    assert (game.outcome, len(game.snake)) == (Outcome.FILLED, 4)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_is_fixed_by_its_rules_seed_and_moves(variant):
    first, moves, events = Game(variant), [], []
    for _ in range(100):
        moves.append(towards(first, first.foods[0]))
        events.append(first.step(moves[-1]))
    second = Game(first.rules, seed=first.seed)
    assert [second.step(move) for move in moves] == events


def test_a_seed_means_the_same_in_every_release():
    assert [Game(name, seed=1).foods[0] for name in ("classic", "molt")] == [(38, 12), (11, 11)]


def test_each_cell_is_ground_body_food_or_obstacle():
    game = game_from("molt", ">O*#. .....")
    kinds = [game.at((x, 0)) for x in range(1, 6)]
    assert kinds == [Cell.BODY, Cell.FOOD, Cell.OBSTACLE, Cell.GROUND, Cell.OBSTACLE]


def test_a_field_with_no_room_is_refused():
    with pytest.raises(GridcadeError, match="no room for a snake of length 3"):
        Game(Rules().replace(map=Map.from_text("#.#.\n####")))
    with pytest.raises(GridcadeError, match="no room for food"):
        Game(Rules().replace(map=Map.from_text("..>#\n####")))
