import pytest

from gridcade.snake import VARIANTS, Game, Map, Outcome, Rules
from tests.support.drawing import D, L, U, draw, game_from


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("count", [2, 3, 8])
def test_snakes_start_apart_each_in_its_own_colour(variant, count):
    game = Game(variant, seed=1, snakes=count)
    cells = {cell for snake in game.snakes for cell in snake.cells}
    assert len(cells) == count * (1 if variant == "battlesnake" else game.rules.start_length)
    assert len({snake.colour for snake in game.snakes}) == count


def test_a_map_gives_the_starts():
    game = Game(Rules(start_length=2).replace(map=Map.from_text(".>...\n..<..")), snakes=2)
    assert draw(game, food=False) == [">O...", "..O<."]


def test_they_move_at_once():
    game = game_from("wrap", ">O... ..... ...O< *....")
    game.step(D, U)
    assert draw(game) == [".v...", ".O.O.", "...^.", "*...."]


@pytest.mark.parametrize("row", [">O.O<", ">O*O<", ">OO<."])
def test_a_head_on_crash_treats_both_alike(row):
    game = game_from("wrap", row + " ....*")
    game.step()
    assert [(snake.alive, snake.score) for snake in game.snakes] == [(False, 0)] * 2
    assert game.outcome is Outcome.CRASHED


@pytest.mark.parametrize("drawing", [">O>O. ....*", ".O<O< ....*"])
def test_anothers_tail_is_solid_whichever_seat_it_has(drawing):
    game = game_from("arcade", drawing)
    game.step()
    assert [snake.head.x for snake in game.snakes if snake.alive] in ([4], [0])
    assert game.outcome is Outcome.OUTLIVED


def test_the_game_goes_on_while_two_live():
    game = game_from("classic", "...>O >O... >O..*")
    game.step()
    assert not game.over
    assert not game.snake.turn(L)
