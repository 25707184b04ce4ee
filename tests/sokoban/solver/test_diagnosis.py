"""The deadlocks that the game warns of are real, and are blamed on the right things."""

import random
import threading
from collections import Counter
from itertools import chain, product

import pytest

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import BY_LETTER, Direction
from gridcade.sokoban import Game, Level, load_collection
from gridcade.sokoban._facade import diagnose
from gridcade.sokoban._solver import diagnosis
from gridcade.sokoban._solver.containers import COMPILED
from tests.support.puzzles import (
    DEADLOCKS,
    EFFORT,
    drawn,
    position_graph,
    random_levels,
    shared,
    winnable,
)

NEVER = threading.Event()


def diagnosed(game, cancel=NEVER):
    return diagnose(game.level, game.player, game.boxes, game.lurd, cancel)


def played(text, moves):
    game = Game(Level(tuple(text.split("\n"))))
    game.play(moves)
    return game


def odd_levels(count, seed):
    """Any floor, with boxes on goals or out of reach, spare ones walled off, and open sides."""
    dice, made = random.Random(seed), 0
    while made < count * EFFORT:
        cells = list(product(range(1, dice.randint(5, 8)), range(1, dice.randint(4, 6))))
        floor = dice.sample(cells, min(21, round(len(cells) * dice.uniform(0.7, 1))))
        goals = dice.sample(floor[1:], dice.randint(2, 4))
        boxes = set(goals[: dice.randint(0, len(goals))])
        while len(boxes) < len(goals):
            boxes.add(dice.choice(floor[1:]))
        rows = drawn(set(floor), goals, boxes, floor[0]).rows
        rows = dice.choice([rows, (*rows, "#$$.*#"), tuple(row[1:] for row in rows[1:])])
        level = Level(rows)
        if not level.error and not Game(level).is_deadlocked():
            made += 1
            yield level


def wanderings(level, dice, games=6, pushes=10):
    """Yield a game after each random push, and the positions that it has had after each."""
    for _ in range(games):
        game, line = Game(level), []
        while game.pushes < pushes and not game.is_deadlocked() and (legal := game.legal_pushes()):
            game.push(*dice.choice(legal))
            line.append((game.player, game.boxes & level.floor))
            yield game, line
            game.move(dice.choice([w for w in Direction if game.player.step(w) not in game.boxes]))


def test_a_warning_is_right_by_the_exhaustive_search_and_every_kind_is_met():
    dice, kinds, earlier = random.Random(1), Counter(), 0
    for level in chain(random_levels(100, seed=7), odd_levels(250, seed=8)):
        alive = set(winnable(level, position_graph(level)))
        for game, line in wanderings(level, dice):
            if found := diagnosed(game):
                assert 1 <= found.since <= game.pushes
                assert line[found.since - 1] not in alive, f"{level}\n{game.lurd}"
                assert found.boxes | found.squares
                assert found.boxes <= game.boxes & level.floor
                assert found.squares <= level.floor
                assert found.kind != "goals" or found.squares <= level.goals
                kinds[found.kind] += not game.is_deadlocked()
                earlier += found.since < game.pushes
    assert min(kinds[kind] for kind in ("corral", "goals", "boxes")) >= 10, kinds
    assert earlier > 100


@pytest.mark.long
def test_no_position_that_can_be_won_is_warned_of():
    dice, tried = random.Random(2), 0
    for level in chain(random_levels(60, seed=9), odd_levels(150, seed=10)):
        alive = winnable(level, position_graph(level))
        for player, boxes in dice.sample(alive, min(len(alive), 40)):
            assert diagnose(level, player, boxes, "", NEVER) is None, (str(level), player, boxes)
            tried += 1
    assert tried > 1500


def test_a_level_with_more_boxes_than_goals_cannot_be_played():
    with pytest.raises(GridcadeError, match="2 boxes but 1 goal"):
        played("#######\n#@$$. #\n#######", "")


@pytest.mark.parametrize("name", DEADLOCKS)
def test_each_kind_is_named_and_placed(name):
    text, moves, kind, marks = DEADLOCKS[name]
    game = played(text, moves)
    found = diagnosed(game)
    assert not game.is_deadlocked()
    assert (found.kind, found.boxes | found.squares, found.since) == (kind, set(marks), game.pushes)


def test_it_stops_when_cancelled_or_out_of_work(monkeypatch):
    text, moves, *_ = DEADLOCKS["two boxes share a wall with one goal"]
    rows = text.split("\n")
    side = 150 if COMPILED else 40  # Large enough to look at its limits on the way.
    rows[-1:] = ["#" + " " * side + "#"] * side
    game, stop = played("\n".join(rows), moves), threading.Event()
    stop.set()
    assert (diagnosed(game).kind, diagnosed(game, stop)) == ("boxes", None)
    monkeypatch.setattr(diagnosis, "_MOST_WORK", 1000)
    assert diagnosed(game) is None


def warned_prefixes(level, solution):
    game, tests = Game(level), diagnosis._Tests(level, NEVER)
    for letter in solution:
        game.move(BY_LETTER[letter.lower()])
        if letter.isupper() and (tests.run(game.player, game.boxes) or game.is_deadlocked()):
            yield game.lurd


def test_no_solution_of_a_bundled_level_is_warned_of():
    for level in load_collection():
        assert not list(warned_prefixes(level, level.solutions[0])), level.title


@pytest.mark.long
def test_no_solution_in_the_real_files_is_warned_of():
    solutions = 0
    for file in sorted(shared("files").iterdir()):
        for level in load_collection(file) if file.suffix != ".tsv" else ():
            for solution in level.solutions:
                assert not list(warned_prefixes(level, solution)), (file, level.title)
                solutions += 1
    assert solutions > 100
