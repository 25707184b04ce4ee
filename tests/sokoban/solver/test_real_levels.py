import csv

import pytest

from gridcade.sokoban import Game, Status, load_collection, optimize, solve
from tests.support.puzzles import shared, shared_levels, solves


@pytest.mark.parametrize("by", ["pushes", "moves"])
def test_the_optima_of_microban_match_the_recorded_ones(by):
    levels = shared_levels("levels/microban1.txt")
    with shared("peers/microban1-optima.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    # The few with many boxes take seconds each.
    rows = [row for row in rows if len(levels[int(row["level"]) - 1].boxes) <= 4]
    found = [getattr(solve(levels[int(row["level"]) - 1], optimal=by), by) for row in rows]
    assert found == [int(row[f"fewest_{by}"]) for row in rows]
    assert len(rows) == 120


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("levels/xsokoban.txt", range(30)),
        ("levels/sasquatch1.txt", range(11)),
        ("levels/microban2.txt", range(125)),
        ("levels/boxoban_hard.txt", range(300)),
        ("files/sokobet-title-after.txt", [8, 11, 16]),
    ],
)
def test_real_levels_are_solved(name, numbers):
    levels = shared_levels(name)
    for level in (levels[n] for n in numbers if (name, n) != ("levels/xsokoban.txt", 28)):
        result = solve(level)
        assert result.status is Status.SOLVED, level.title
        assert solves(level, result.solution)


def test_no_position_on_a_recorded_solution_is_called_impossible():
    tried = 0
    for level in shared_levels("files/original-extra-solutions.sok").levels[:50:2]:
        for moves in level.solutions[:1]:
            for tenths in (3, 6, 9):
                game = Game(level)
                game.play(moves[: len(moves) * tenths // 10])
                assert solve(game, time_limit=0.1).status is not Status.IMPOSSIBLE, str(game)
                tried += 1
    assert tried > 50


def test_a_level_gets_the_same_solution_every_time():
    level = shared_levels("levels/xsokoban.txt")[13]
    assert solve(level).solution == solve(level).solution


def test_optimizing_takes_out_detours():
    level = load_collection()[40]
    best = solve(level, optimal="pushes")
    assert optimize(level, best.solution.lower()).pushes == best.pushes
    level = shared_levels("levels/xsokoban.txt")[0]
    assert optimize(level, solve(level).solution).pushes == 97
