"""The specification's table, column by column."""

import pytest

from gridcade.snake import Game, Hit, Outcome, load_rules
from tests.support.drawing import D, L, R, U, check, game_from, towards
from tests.support.mixes import PLAIN_VARIANTS


@pytest.mark.parametrize(
    ("variant", "size", "length", "tail", "head", "heading"),
    [
        ("classic", (78, 22), 5, (38, 10), (42, 10), R),
        ("square", (59, 59), 10, (29, 29), (29, 20), U),
        ("wrap", (38, 20), 5, (10, 9), (14, 9), R),
        ("molt", (40, 20), 3, (18, 10), (20, 10), R),
        ("arcade", (24, 18), 3, (10, 9), (12, 9), R),
    ],
)
def test_field_and_start(variant, size, length, tail, head, heading):
    game = Game(variant)
    snake = game.snake
    assert (game.rules.width, game.rules.height) == size
    assert (len(snake), snake.tail, snake.head, snake.heading) == (length, tail, head, heading)
    assert (snake.score, len(game.foods)) == (0, 1)


def test_fill_starts_as_one_random_cell():
    games = [Game("fill", seed=seed) for seed in range(30)]
    assert {(g.rules.width, g.rules.height, len(g.snake)) for g in games} == {(30, 30, 1)}
    assert len({game.snake.head for game in games}) > 25


@pytest.mark.parametrize("way", [U, R, D, L])
def test_fill_waits_and_then_goes_any_way(way):
    game = Game("fill", seed=2)
    start = game.snake.head
    assert game.step() == []
    game.step(way)
    assert game.snake.head == start.step(way)


@pytest.mark.parametrize("variant", PLAIN_VARIANTS)
def test_a_move_adds_a_head_and_drops_the_tail(variant):
    pictures = """
        .....  .....
        >>O..  ..>v.
        ....*  ...O*
    """
    check(variant, "-d", pictures)


@pytest.mark.parametrize("variant", PLAIN_VARIANTS)
def test_eating_keeps_the_tail(variant):
    pictures = """
        >>O*.  >>>O.
        .....  .....
    """
    game = check(variant, "-", pictures)
    assert len(game.foods) == 1


@pytest.mark.parametrize("variant", ["classic", "square", "arcade", "fill"])
def test_the_first_crash_into_a_wall_ends_the_game(variant):
    game = game_from(variant, "..>>O *....")
    assert game.step()[0] == Hit(0, (5, 0))
    assert (game.outcome, game.won) == (Outcome.CRASHED, False)
    assert (game.step(D), game.steps) == ([], 1)


@pytest.mark.parametrize("variant", ["wrap", "molt"])
def test_edges_wrap(variant):
    pictures = """
        ..>>O  ^...>
        .....  .....
        ..*..  O.*..
    """
    check(variant, "-u", pictures)


@pytest.mark.parametrize("variant", ["classic", "square"])
def test_the_reverse_key_is_fatal(variant):
    game = Game(variant)
    assert game.snake.turn(game.snake.heading.opposite)
    game.step()
    assert game.outcome is Outcome.CRASHED


@pytest.mark.parametrize("variant", ["wrap", "molt", "arcade", "fill"])
def test_the_reverse_key_is_ignored(variant):
    pictures = """
        >>O..  .>>O.
        *....  *....
    """
    game = check(variant, "l", pictures)
    assert not game.snake.turn(L)


@pytest.mark.parametrize("variant", ["classic", "square", "wrap", "fill"])
def test_entering_the_tails_cell_is_fatal(variant):
    game = game_from(variant, ">v. O<. ..*")
    game.step(U)
    assert game.outcome is Outcome.CRASHED


def test_entering_the_tails_cell_is_a_hit_in_molt():
    game = game_from("molt", ">v.. Ov.. ^<.. ...*")
    assert game.step() == [Hit(0, (0, 0))]
    assert (game.snake.health, game.over) == (4, False)


def test_entering_the_tails_cell_is_safe_in_arcade():
    pictures = """
        >v.  Ov.
        O<.  ^<.
        ..*  ..*
    """
    assert not check("arcade", "u", pictures).over


@pytest.mark.parametrize("variant", ["classic", "square", "wrap", "arcade", "fill"])
def test_the_body_is_fatal(variant):
    game = game_from(variant, ">>v. .O<. ...*")
    game.step(U)
    assert game.outcome is Outcome.CRASHED


def test_a_safe_tail_does_not_let_a_short_snake_pass_through_itself():
    game = game_from("arcade", ">O. ..*", reverse_key="fatal")
    game.step(L)
    assert game.over


@pytest.mark.parametrize("variant", ["square", "wrap"])
def test_one_point_and_one_segment_for_each_food(variant):
    game = Game(variant, seed=2)
    while game.snake.eaten < 5:
        game.step(towards(game, game.foods[0]))
    assert (game.snake.score, len(game.snake)) == (5, game.rules.start_length + 5)


def arcade_with_a_bonus():
    game = Game("arcade", seed=5)
    while not game.bonus:
        game.step(towards(game, game.foods[0]))
    assert (game.snake.eaten, game.bonus.moves_left) == (4, 40)
    return game


def test_arcades_bonus_is_worth_five():
    game = arcade_with_a_bonus()
    while game.bonus:
        game.step(towards(game, game.bonus.cell))
    assert game.snake.score == game.snake.eaten + 5


def test_arcades_bonus_goes_when_its_countdown_ends():
    game = arcade_with_a_bonus()
    cell = game.bonus.cell
    for left in range(40, 0, -1):
        assert game.bonus.moves_left == left
        game.step(towards(game, game.snake.tail))
    assert (game.bonus, game.at(cell).name) == (None, "GROUND")


def test_the_default_is_arcade():
    assert Game().rules == load_rules("arcade").replace(mode="survival")
