"""Each exact search, and each of its bounds, agrees with a search of every position."""

import csv
import random
from collections import deque
from functools import cache

import pytest

from gridcade.sokoban import Game, Level
from gridcade.sokoban._solver.attempt import floor_of
from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.containers import Budget, OutOfMemoryError
from gridcade.sokoban._solver.search.optimum import find_optimum, pattern_search, plain_search
from gridcade.sokoban._solver.search.solutions import Notation
from tests.support.puzzles import (
    EFFORT,
    crowded_levels,
    drawn,
    fewest,
    position_graph,
    random_levels,
    shared,
    shared_levels,
    solves,
)

SEARCHES = {
    "pushing": lambda level: plain_search(direction_of(level)),
    "pulling": lambda level: plain_search(direction_of(level, pulls=True)),
    "patterns": lambda level: pattern_search(direction_of(level)),
}


def direction_of(level, pulls=False, memory=1 << 30):
    return SearchDirection(floor_of(level, Budget(memory, lambda positions: None)), pulls)


def pushes_found(search, level):
    """None if there is no solution yet."""
    if not search.tree.is_met:
        return None
    notation = Notation(search.tree.floor)
    pushes = notation.pushes(search.tree)
    assert solves(level, notation.lurd(pushes)), str(level)
    assert search.least == len(pushes), str(level)
    return len(pushes)


def pushes_left(level, graph):
    """The fewest, from each state that can be won."""
    before = {state: [] for state in graph}
    for state, edges in graph.items():
        for after, pushes in edges:
            before[after].append((state, pushes))
    left, queue = {}, deque((state, 0) for state in graph if state[1] == level.goals & level.floor)
    while queue:
        state, cost = queue.popleft()
        if state not in left:
            left[state] = cost
            for earlier, pushes in before[state]:
                (queue.append if pushes else queue.appendleft)((earlier, cost + pushes))
    return left


@cache
def known():
    """Levels and positions in them, with their fewest pushes."""
    dice, levels = random.Random(3), []
    for level in random_levels(40, seed=7):
        graph = position_graph(level)
        levels.append((level, fewest(level, "pushes", graph)))
        left = pushes_left(level, graph)
        states = [state for state in graph if left.get(state) != 0]
        alive = [state for state in states if state in left]
        for player, boxes in dice.sample(states, min(len(states), 4)) + alive[::20]:
            levels.append(
                (drawn(level.floor, level.goals, boxes, player), left.get((player, boxes)))
            )
    return levels


@pytest.mark.parametrize("name", SEARCHES)
def test_each_search_finds_the_fewest_pushes_or_that_there_is_no_solution(name):
    for level, pushes in known():
        if name != "pulling" or level.boxes & level.floor != level.goals & level.floor:
            search = SEARCHES[name](level)
            assert not search.run(5_000_000) or search.tree.is_met or name == "patterns", str(level)
            assert pushes_found(search, level) == pushes, str(level)


def test_on_crowded_levels_all_searches_find_the_same_optimum():
    for level in crowded_levels(1000, seed=6):
        searches = [start(level) for start in SEARCHES.values()]
        for search in searches:
            assert search.run(1_000_000) or search.tree.is_met, str(level)
        for pushes in filter(None, (pushes_found(search, level) for search in searches)):
            assert max(search.least for search in searches) == pushes, str(level)


def test_pattern_penalties_find_the_recorded_optima_of_microban():
    levels = shared_levels("levels/microban1.txt")
    with shared("peers/microban1-optima.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    found = 0
    for row in rows:
        level = levels[int(row["level"]) - 1]
        search = SEARCHES["patterns"](level)
        search.run(5_000_000)
        assert search.least <= int(row["fewest_pushes"]), row
        assert pushes_found(search, level) in (None, int(row["fewest_pushes"])), row
        found += search.tree.is_met
    assert found > 125


@pytest.mark.parametrize(
    ("number", "pushes"), [(4, 355), (5, 143), (21, 147), (55, 120), (63, 431), (73, 441)]
)
def test_large_levels_are_proved_with_little_work(number, pushes):
    direction = direction_of(shared_levels("levels/xsokoban.txt")[number - 1])
    assert len(find_optimum(direction, by_moves=False, work=50_000_000)) == pushes


def test_no_bound_is_above_what_a_recorded_solution_has_left():
    """On the way, boxes come to stand on goals and in each other's way."""
    tried = 0
    for level in shared_levels("files/original-extra-solutions.sok").levels[: int(5 * EFFORT)]:
        for moves in level.solutions[:1]:
            for tenths in (3, 6, 9):
                game, done = Game(level), len(moves) * tenths // 10
                game.play(moves[:done])
                search = SEARCHES["patterns"](Level(tuple(str(game).split("\n"))))
                assert search.run(2_000_000) or search.tree.is_met, str(game)
                assert search.least <= sum(map(str.isupper, moves[done:])), str(game)
                tried += 1
    assert tried >= 15


def test_it_stops_at_the_limits_of_work_and_memory():
    level = shared_levels("levels/xsokoban.txt")[28]
    direction = direction_of(level)
    assert find_optimum(direction, by_moves=False, work=10_000_000) is None
    assert 10_000_000 < direction.floor.budget.work < 15_000_000
    with pytest.raises(OutOfMemoryError):
        find_optimum(direction_of(level, memory=1_000_000), by_moves=False)
