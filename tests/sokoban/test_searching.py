"""What the library gives to someone who writes a search of their own."""

import copy

import numpy as np
import pytest

from gridcade import Direction, GridcadeError
from gridcade.sokoban import Game, generate, load_collection, parse_collection, solve

U, R, D, L = Direction
ROOM = parse_collection("#######\n#     #\n# $$ .#\n#@ # .#\n#######")[0]


@pytest.mark.parametrize("copied", [Game.copy, copy.copy])
def test_a_copy_goes_its_own_way(copied):
    game = Game(ROOM)
    game.play("r")
    twin = copied(game)
    twin.play("U")
    assert (game.lurd, game.boxes) == ("r", ROOM.boxes)
    assert (twin.lurd, twin.boxes) == ("rU", {(2, 1), (3, 2)})
    twin.undo()
    twin.undo()
    assert (twin.player, game.redo()) == (ROOM.player, [])


def test_the_legal_pushes_are_those_that_can_be_made():
    game = Game(ROOM)
    assert game.legal_pushes() == [((2, 2), U), ((2, 2), D)]
    for box, way in [((2, 2), R), ((3, 2), U), ((1, 1), R)]:
        with pytest.raises(GridcadeError, match="not among the legal pushes"):
            game.push(box, way)
    with pytest.raises(GridcadeError, match="must be a Direction, not 'up'"):
        game.push((2, 2), "up")
    assert game.moves == 0
    game.push((2, 2), D)
    assert game.lurd == "uurD"


def test_a_search_of_pushes_finds_the_fewest():
    for level in load_collection().levels[:8]:
        queue, seen = [Game(level)], set()
        for game in queue:
            if game.won:
                break
            for push in game.legal_pushes():
                (after := game.copy()).push(*push)
                if not after.is_deadlocked() and (after.boxes, after.player) not in seen:
                    seen.add((after.boxes, after.player))
                    queue.append(after)
        assert (game.won, game.pushes) == (True, solve(level, optimal="pushes").pushes)


def test_a_box_by_a_wall_with_no_goal_is_a_deadlock():
    game = Game(parse_collection("######\n#    #\n# $ .#\n#@   #\n######")[0])
    assert not game.is_deadlocked()
    game.push((2, 2), U)
    assert game.is_deadlocked()


def test_numpys_integers_are_whole_numbers():
    plain = {"width": 7, "height": 7, "boxes": 2, "seed": 5}
    numpys = {key: np.int64(value) for key, value in plain.items()}
    levels = [next(generate(difficulty="easy", **options)) for options in (plain, numpys)]
    assert levels[0].rows == levels[1].rows
    assert solve(levels[0], threads=np.int64(2)).solution
