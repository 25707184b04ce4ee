"""The library's handles on a snake."""

import pytest

from gridcade import GridcadeError
from gridcade.snake import Ate, Game, Rules, Segment, Shape
from tests.support.drawing import draw, game_from

SQUARE, ROUND, DIAMOND = Shape


def shapes(snake):
    return [segment.shape for segment in snake]


def test_a_shape_passes_down_the_body():
    game = game_from("wrap", ">>>O... ......*")
    game.snake.set_shape(ROUND, 1)
    game.step()
    assert shapes(game.snake) == [SQUARE, SQUARE, ROUND, SQUARE]
    game.snake.set_shape(DIAMOND, 0)
    game.step()
    assert shapes(game.snake) == [DIAMOND, DIAMOND, SQUARE, ROUND]


def test_one_call_shapes_the_whole_snake():
    snake = Game("wrap").snake
    snake.set_shape(ROUND)
    assert shapes(snake) == [ROUND] * 5


def test_a_segment_is_added_behind_the_tail_or_else_beside_it():
    game = game_from("classic", ".>>O *...")
    assert game.snake.add_segment()
    assert draw(game) == [">>>O", "*..."]
    assert not game.snake.add_segment()
    game = game_from("classic", ">>O. ...*")
    assert game.snake.add_segment()
    assert draw(game) == [">>O.", "^..*"]


def test_the_last_segment_is_removed_but_never_the_only_one():
    game = game_from("wrap", ">O. ..*")
    assert [game.snake.remove_segment(), game.snake.remove_segment()] == [True, False]
    assert draw(game) == [".O.", "..*"]
    assert game.at((0, 0)).name == "GROUND"


def test_a_segment_is_found_by_its_number_or_its_cell():
    snake = Game("wrap").snake
    assert snake[2] == snake.segment_at((12, 9)) == Segment(2, (12, 9), SQUARE)
    assert snake[-1].cell == snake.tail
    assert snake.segment_at((0, 0)) is snake.segment_at((-5, 900)) is None
    with pytest.raises(IndexError, match="no segment 5"):
        snake[5]


def test_the_head_moves_to_any_cell_and_the_body_follows_through():
    game = game_from("wrap", ">>O.. ..... ....*")
    game.move_head((1, 2))
    assert game.snake.cells == [(1, 2), (2, 0), (1, 0)]
    game.step()
    game.step()
    assert draw(game) == [".....", ".....", ".>>O*"]


def test_a_moved_head_meets_what_is_there():
    game = game_from("wrap", ">>O.. ....*")
    assert isinstance(game.move_head((4, 1))[1], Ate)
    with pytest.raises(GridcadeError, match="outside the 5x2 field"):
        game.move_head((5, 0))
    game.move_head((1, 0))
    assert game.over


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start_length": 0}, "start_length must be a whole number from 1"),
        ({"start_length": 21}, "length 21 heading right does not fit the 20x20 field"),
        ({"start": (1, 0)}, r"from \(1, 0\) does not fit"),
    ],
)
def test_a_snake_of_no_length_or_one_that_does_not_fit_is_refused(options, cause):
    with pytest.raises(GridcadeError, match=cause):
        Rules(**options)
