"""The generator's warehouses, and the collection of them that comes with gridcade."""

import hashlib
import re
from functools import cache

import pytest

from gridcade import GridcadeError
from gridcade._core.files import CONTENT
from gridcade.sokoban import Game, Level, generate, load_collection, parse_collection
from gridcade.sokoban._generator import making
from gridcade.sokoban._generator.grid import Puzzle
from gridcade.sokoban._generator.rating import rate, survey_for
from gridcade.sokoban._generator.warehouse_layout import order_matters
from gridcade.sokoban._paths import BoxRoutes
from gridcade.sokoban._solver.attempt import floor_of
from gridcade.sokoban._solver.containers import Budget
from gridcade.sokoban._solver.optimise.shortener import TripMerger
from gridcade.sokoban._solver.search.solutions import Notation
from tests.support.copies import ORIENTATIONS
from tests.support.puzzles import drawn, solves

QUICK = "generate", "--style", "warehouse", "--boxes", 10, "--difficulty", "easy"


@cache
def bundled():
    return load_collection(CONTENT / "levels" / "warehouses.sok")


def check_warehouse(level):
    assert solves(level, level.solutions[0])
    assert 10 <= len(level.boxes) <= 24
    assert level.boxes.isdisjoint(level.goals)
    puzzle = Puzzle.of(level, "")
    assert puzzle.reach() >= 4
    assert order_matters(puzzle.grid, puzzle.floor, puzzle.goals)
    # Its outline follows its rooms: there is no wall that touches no floor.
    for x, y in level.walls:
        assert any((x + dx, y + dy) in level.floor for dx in (-1, 0, 1) for dy in (-1, 0, 1))


def trips(board, lurd):
    """As played, and after merging."""
    floor = floor_of(Level(board.split("|")), Budget(1 << 30, lambda positions: None))
    merger = TripMerger(floor)
    played = merger.trips_of(Notation(floor).read(lurd))
    return len(played), len(merger.merged(played))


@pytest.mark.parametrize(("boxes", "width", "height"), [(10, 15, 11), (13, 24, 16), (18, 20, 14)])
def test_a_warehouse_is_as_ordered(boxes, width, height):
    order = {"width": width, "height": height, "boxes": boxes, "difficulty": "easy"}
    level = next(generate(style="warehouse", seed=1, **order))
    check_warehouse(level)
    assert len(level.boxes) == boxes
    assert (level.width <= width, level.height <= height) == (True, True)


def test_the_usual_warehouse_has_twelve_boxes_that_do_not_all_go_straight_home():
    level = next(generate(style="warehouse", seed=2))
    assert len(level.boxes) == 12
    assert boxes_that_cannot_go_straight_home(level) > 0


def test_the_seed_fixes_the_warehouses_whatever_the_jobs_and_the_machine(command):
    one = command(*QUICK, "--count", 3, "--seed", 5, "--jobs", 1).out
    again = re.search("Command: gridcade (.*)", one)[1]
    assert command(*again.split(), "--jobs", 2).out == one
    assert len(set(parse_collection(one))) == 3
    # A change that is meant to alter the levels alters this too.
    assert hashlib.sha256(one.encode()).hexdigest()[:12] == "798bb973c32e"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("--boxes", 9), "from 10 to 24 boxes, not 9"),
        (("--boxes", 25), "from 10 to 24 boxes, not 25"),
        (("--size", "10x10"), "10x10 is too small for a warehouse of 12 boxes"),
        (("--size", "32x9"), "too small"),
        (("--size", "33x20"), "from 3 to 32"),
    ],
)
def test_an_impossible_warehouse_is_refused(command, args, cause):
    result = command("generate", "--style", "warehouse", *args)
    assert (result.status, result.out, cause in result.err) == (2, "", True)


@pytest.mark.parametrize("order", [{"style": "barn"}, {"style": "warehouse", "boxes": 12.0}])
def test_the_library_refuses_at_once(order):
    with pytest.raises(GridcadeError, match=r"barn|12\.0"):
        generate(**order)


@pytest.mark.parametrize("boxes", range(10, 25))
def test_the_size_that_a_refusal_suggests_is_accepted(boxes):
    with pytest.raises(GridcadeError) as refusal:
        generate(style="warehouse", width=10, height=10, boxes=boxes)
    width, height = map(int, re.search(r"(\d+)x(\d+) would do", str(refusal.value)).groups())
    assert generate(style="warehouse", width=width, height=height, boxes=boxes)


def test_a_search_that_finds_no_warehouse_stops(monkeypatch):
    monkeypatch.setattr(making, "_MOST_WAREHOUSE_WORK", 100_000)
    with pytest.raises(GridcadeError, match="no such level"):
        next(generate(style="warehouse", difficulty="hard", seed=1))


def test_a_needless_stop_is_not_counted_as_a_trip():
    assert trips("#######|#@$  .#|# $  .#|#######", "RldRRRlluRR") == (3, 2)


@pytest.mark.parametrize("seed", range(10))
def test_merging_never_goes_below_the_fewest_trips_possible(seed):
    level = next(generate(width=8, height=8, boxes=3, seed=seed))
    puzzle = Puzzle.of(level, level.solutions[0])
    fewest = rate(puzzle, survey_for(puzzle.grid, len(puzzle.floor), 3, 60_000)).trips
    played, merged = trips("|".join(level.rows), level.solutions[0])
    assert fewest <= merged <= played


def test_every_bundled_warehouse_is_solved_by_its_stored_moves():
    assert len(bundled()) >= 40
    for level in bundled():
        check_warehouse(level)


def test_the_bundled_warehouses_differ_and_rise_in_difficulty():
    levels = bundled()
    assert len({min(turn.level(level).rows for turn in ORIENTATIONS) for level in levels}) == len(
        levels
    )
    assert len({level.title for level in levels}) == len(levels)
    ratings = [float(re.search(r"Difficulty: (\S+)", level.notes)[1]) for level in levels]
    assert ratings == sorted(ratings)


def test_no_bundled_warehouse_is_won_by_taking_each_box_straight_home():
    """Even if each box vanished on reaching a goal, so that packing were no trouble."""
    for level in bundled():
        assert boxes_that_cannot_go_straight_home(level) >= 2, level.title


def boxes_that_cannot_go_straight_home(level):
    boxes = set(level.boxes)
    while True:
        game = Game(drawn(level.floor, sorted(level.goals)[: len(boxes)], boxes, level.player))
        gone = {box for box in boxes if not level.goals.isdisjoint(BoxRoutes(game, box).targets)}
        if not gone or gone == boxes:
            return len(boxes - gone)
        boxes -= gone
