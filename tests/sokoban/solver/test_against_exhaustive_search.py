"""On small random levels, each part of the solver agrees with a search of every position."""

import random
from collections import Counter
from functools import cache
from itertools import count, pairwise

import pytest

from gridcade.sokoban import Status, optimize, solve
from gridcade.sokoban._solver.attempt import floor_of
from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.containers import Budget, TranspositionTable
from gridcade.sokoban._solver.search import portfolio as portfolio_module
from gridcade.sokoban._solver.search.portfolio import Portfolio, SharedState
from gridcade.sokoban._solver.search.push_searches import ExactSearch
from gridcade.sokoban._solver.search.solutions import Notation, parts_of
from gridcade.sokoban._solver.search.strategies import STRATEGIES, TRIES, Strategy
from gridcade.sokoban._solver.search.tree import Explorer, Tree
from tests.support.puzzles import (
    EFFORT,
    crowded_levels,
    drawn,
    fewest,
    joined,
    position_graph,
    random_levels,
    solves,
    winnable,
)

LONE_STRATEGIES = list(dict.fromkeys([*STRATEGIES, *(strategies[0] for strategies in TRIES)]))


@cache
def known():
    """Levels, with their graphs and their fewest pushes."""
    graphs = [(level, position_graph(level)) for level in random_levels(120, seed=1)]
    return [(level, graph, fewest(level, "pushes", graph)) for level, graph in graphs]


def direction_of(level, pulls=False):
    return SearchDirection(floor_of(level, Budget(1 << 30, lambda positions: None)), pulls)


def with_roots(level, pulls=False):
    direction = direction_of(level, pulls)
    explorer = Explorer(direction, Tree(direction.floor), tests_corrals=True)
    explorer.add_roots()
    return explorer


def test_the_levels_are_a_fair_mix():
    pushes = [fewest for _, _, fewest in known()]
    assert 0.2 < pushes.count(None) / len(pushes) < 0.8
    assert max(filter(None, pushes)) >= 8


def test_it_solves_what_can_be_solved_and_proves_the_rest_impossible():
    for level, _, pushes in known():
        result = solve(level)
        assert result.status is (Status.SOLVED if pushes else Status.IMPOSSIBLE), str(level)
        assert not pushes or solves(level, result.solution), str(level)


@pytest.mark.parametrize("by", ["pushes", "moves"])
def test_optima_match(by):
    for level, graph, _ in known():
        result = solve(level, optimal=by)
        assert getattr(result, by) == fewest(level, by, graph), str(level)
        assert result.status is not Status.GAVE_UP


def test_pulling_alone_finds_the_fewest_pushes():
    for level, _, pushes in known():
        if level.boxes & level.floor != level.goals & level.floor:
            explorer = with_roots(level, pulls=True)
            ExactSearch(explorer).run(1 << 40)
            tree = explorer.tree
            assert (len(Notation(tree.floor).pushes(tree)) if tree.is_met else None) == pushes


@pytest.mark.parametrize("strategy", LONE_STRATEGIES, ids=range(len(LONE_STRATEGIES)))
def test_each_strategy_of_search_is_complete_on_its_own(strategy):
    """Small levels never get this far in the portfolio, so each is run here by itself."""
    for level, _, pushes in known():
        direction = direction_of(level)
        portfolio = Portfolio(direction)
        portfolio.start(strategy, 1, 100_000).run(1 << 40)
        found = portfolio.tree.is_met
        assert found == bool(pushes), str(level)
        if found:
            notation = Notation(direction.floor)
            assert solves(level, notation.lurd(notation.pushes(portfolio.tree))), str(level)


@pytest.fixture
def in_short_turns(monkeypatch):
    """So that even a small level takes many tries, and gets to the hubs and the steady search."""
    monkeypatch.setattr(portfolio_module, "_QUICK_TRY", 0)
    monkeypatch.setattr(Portfolio, "_work_of", lambda self, number: 60 * (number + 1))


@pytest.mark.usefixtures("in_short_turns")
@pytest.mark.parametrize("threads", [1, 3])
def test_the_whole_portfolio_agrees(threads):
    for level, _, pushes in known():
        result = solve(level, threads=threads, memory_limit=82)
        assert result.status is (Status.SOLVED if pushes else Status.IMPOSSIBLE), str(level)


@pytest.mark.usefixtures("in_short_turns")
def test_a_level_that_starts_solved_is_searched_from_both_ends():
    for level, _, _ in known()[::2]:
        if level.player not in level.goals:
            solved = drawn(level.floor, level.goals, level.goals, level.player)
            portfolio = Portfolio(direction_of(solved))
            if not portfolio.tree.is_met:
                portfolio.start(Strategy("distance", pulls=True), 1, 0).run(1 << 40)
            can_be_won = fewest(solved, "pushes") is not None
            assert portfolio.tree.is_met == can_be_won, str(solved)
            assert (solve(solved).status is Status.SOLVED) == can_be_won, str(solved)


def test_one_threads_verdicts_on_corrals_spare_another_the_search():
    work = Counter()
    for level, _, pushes in known():
        verdicts = TranspositionTable(1 << 14)
        for thread in 0, 1:
            direction = direction_of(level)
            shared = SharedState(TranspositionTable(1 << 12), verdicts, thread, count())
            portfolio = Portfolio(direction, shared)
            portfolio.start(Strategy("distance", pulls=False), 1, 0).run(1 << 40)
            assert portfolio.tree.is_met == bool(pushes), str(level)
            work[thread] += direction.floor.budget.work
    assert work[1] < work[0]


def test_two_trees_meet_in_the_transposition_table_and_give_one_solution():
    meetings = 0
    for level, _, pushes in known():
        boards = TranspositionTable(1 << 12), TranspositionTable(1 << 12)
        pair = [Portfolio(direction_of(level), SharedState(*boards, n, count())) for n in (0, 1)]
        one, other = (portfolio.tree for portfolio in pair)
        pair[0].start(Strategy("best-first", pulls=False), 1, 0).run(400)
        if not one.is_met:
            pair[1].start(Strategy("distance", pulls=True), 1, 0).run(1 << 40)
            assert other.is_met == bool(pushes), str(level)
        if other.met_thread == 0:
            meetings, notation = meetings + 1, Notation(one.floor)
            assert solves(level, notation.lurd(notation.pushes_across(*other.join(one))))
    assert meetings > 10


@pytest.mark.usefixtures("in_short_turns")
def test_levels_in_two_parts_agree():
    """Two small levels side by side, with a crooked passage that no box can get through."""
    tried = Counter()
    smallest, most = sorted(known(), key=lambda each: len(each[1])), int(5 * EFFORT)
    alive = [level for level, _, pushes in smallest if pushes][:most]
    dead = [level for level, graph, pushes in smallest if not pushes and len(graph) > 100]
    for left, right in [*pairwise(alive), *zip(alive, dead, strict=False)]:
        level = joined(left, right)
        if level.error is None and len(parts_of(direction_of(level))) > 1:
            can_be_won = fewest(level, "pushes") is not None
            tried[can_be_won] += 1
            assert solve(level).status is (Status.SOLVED if can_be_won else Status.IMPOSSIBLE), str(
                level
            )
    assert min(tried[True], tried[False]) >= 2


def test_no_position_that_can_be_won_is_taken_for_a_deadlock():
    dice, caught = random.Random(2), 0
    for level, graph, _ in known():
        alive = winnable(level, graph)
        for player, boxes in dice.sample(alive, min(len(alive), 12)):
            position = drawn(level.floor, level.goals, boxes, player)
            assert with_roots(position).roots, str(position)
        dead = sorted(set(graph) - set(alive), key=lambda state: (state[0], sorted(state[1])))
        for player, boxes in dice.sample(dead, min(len(dead), 2)):
            caught += not with_roots(drawn(level.floor, level.goals, boxes, player)).roots
    assert caught > len(known())


@pytest.mark.parametrize("by", ["pushes", "moves"])
def test_optimizing_a_small_level_reaches_the_optimum(by):
    for level, graph, pushes in known():
        if pushes:
            other = solve(level, optimal={"pushes": "moves", "moves": "pushes"}[by]).solution
            assert getattr(optimize(level, other, by=by), by) == fewest(level, by, graph)


def test_on_crowded_levels_both_directions_find_the_same_optimum():
    for level in crowded_levels(4000, seed=5):
        found = set()
        for explorer in (with_roots(level), with_roots(level, pulls=True)):
            tree, goes_on = explorer.tree, ExactSearch(explorer).run(1_000_000)
            assert goes_on or tree.is_met, str(level)
            found |= {len(Notation(tree.floor).pushes(tree))} if tree.is_met else set()
        assert len(found) <= 1, str(level)
