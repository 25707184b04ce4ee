"""The optimiser's parts against the exhaustive search, and the whole under its limits."""

import random
from contextlib import suppress
from functools import cache
from itertools import product

import pytest

from gridcade.sokoban import Level, optimize, solve
from gridcade.sokoban._solver.attempt import floor_of
from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.containers import Budget
from gridcade.sokoban._solver.optimise import optimiser
from gridcade.sokoban._solver.optimise.reworking import (
    FEWER_MOVES,
    FEWER_PUSHES,
    TIDIER,
    Reworking,
    StrategyDice,
    cost_of,
)
from gridcade.sokoban._solver.optimise.vicinity import Beam, Vicinity
from gridcade.sokoban._solver.search.solutions import Notation, Slice
from tests.support.puzzles import (
    fewest,
    position_graph,
    random_levels,
    shared_levels,
    solves,
    winnable,
)

LETTERS = {(0, -1): "u", (1, 0): "r", (0, 1): "d", (-1, 0): "l"}


class OutOfWorkError(Exception):
    pass


def floor_for(level):
    return floor_of(level, Budget(1 << 28, lambda positions: None))


def wandering(level, graph, dice):
    """A solution that first goes about at random, among the positions that can still be won."""
    nearness = {state: n for n, state in enumerate(winnable(level, graph))}
    state, lurd = next(iter(graph)), ""
    while state[1] != level.goals & level.floor:
        edges = [edge for edge in graph[state] if edge[0] in nearness]
        nearest = min(edges, key=lambda edge: nearness[edge[0]])
        after, pushes = dice.choice(edges) if len(lurd) < 150 else nearest
        letter = LETTERS[after[0][0] - state[0][0], after[0][1] - state[0][1]]
        state, lurd = after, lurd + (letter.upper() if pushes else letter)
    return lurd


@cache
def known():
    dice, found = random.Random(3), []
    for level in random_levels(24, seed=8):
        graph = position_graph(level)
        if level.boxes & level.floor != level.goals & level.floor and fewest(level, "moves", graph):
            least = {by: fewest(level, by, graph) for by in ("pushes", "moves")}
            found.append((level, wandering(level, graph, dice), least))
    assert len(found) > 8
    return found


@pytest.mark.parametrize(("by", "pulls"), list(product(["pushes", "moves"], [False, True])))
def test_a_beam_wide_enough_for_every_position_finds_the_optimum(by, pulls):
    by_moves = by == "moves"
    beam = Beam(100_000, 2, 1, int(by_moves), 1, by_moves, noise=3, seed=12345)
    for level, lurd, least in known():
        floor = floor_for(level)
        pushes = Vicinity(SearchDirection(floor, pulls), Notation(floor).read(lurd), beam).search(
            True
        )
        found = Notation(floor).lurd(pushes)
        assert solves(level, found), str(level)
        if pulls and by_moves:
            # Pulling starts from where the player ended, which may not be the best place.
            assert least[by] <= len(found) <= len(lurd), str(level)
        else:
            assert cost_of(found, by_moves)[0] == least[by], str(level)


@pytest.mark.parametrize(
    "aim", [FEWER_PUSHES, TIDIER, FEWER_MOVES], ids=["pushes", "tidy", "moves"]
)
def test_any_reworked_slice_fits_back_in_and_is_no_worse(aim):
    dice, gains = random.Random(4), 0
    for (level, lurd, _), way in product(known() * 4, sorted(set(aim.ways))):
        total, kept = cost_of(lurd, by_moves=False)[0], []
        first = dice.randrange(total)
        count, has_walls = dice.randint(1, total - first), dice.random() < 0.5
        part = Slice(floor_for(level), lurd, first, count, has_walls)
        assert part.whole_with(part.lurd) == lurd
        if not part.floor.starts_solved:
            Reworking(part, aim, StrategyDice(), kept.append).attempt(
                way, dice.choice([1000, 100_000])
            )
        before = cost_of(lurd, aim.by_moves)[0]
        for each in kept:
            assert solves(level, each), str(level)
            assert cost_of(each, aim.by_moves)[0] <= before
        gains += any(cost_of(each, aim.by_moves)[0] < before for each in kept)
    assert gains > 2


def after_work(level, lurd, by, work):
    def watch(positions):
        if budget.work > work:
            raise OutOfWorkError

    budget = Budget(1 << 28, watch)
    best = optimiser.Optimiser(SearchDirection(floor_of(level, budget), False), lurd, by == "moves")
    with suppress(OutOfWorkError):
        best.run()
    assert solves(level, best.lurd), str(level)
    return cost_of(best.lurd, by == "moves")[0]


@pytest.mark.parametrize("by", ["pushes", "moves"])
def test_slices_alone_come_close_to_the_optimum(by, monkeypatch):
    monkeypatch.setattr(optimiser, "find_optimum", lambda *_: None)
    pairs = [(after_work(level, lurd, by, 2_000_000), least[by]) for level, lurd, least in known()]
    assert all(found >= least for found, least in pairs)
    assert sum(found == least for found, least in pairs) > 0.8 * len(pairs)


@pytest.mark.parametrize("by", ["pushes", "moves"])
def test_it_returns_by_itself_with_the_optimum_of_a_small_level(by):
    for level, lurd, least in known():
        assert getattr(optimize(level, lurd, by=by, time_limit=float("inf")), by) == least[by]


@pytest.mark.parametrize("by", ["pushes", "moves"])
def test_each_improvement_is_reported_and_the_last_is_the_result(by):
    longest = 0
    for level, lurd, *_ in known():
        reports = []
        result = optimize(level, lurd, by=by, improved=reports.append)
        line = [lurd, *(each.solution for each in reports)]
        costs = [cost_of(each, by == "moves") for each in line]
        assert costs == sorted(set(costs), reverse=True)
        assert (all(solves(level, each) for each in line), line[-1]) == (True, result.solution)
        longest = max(longest, len(reports))
    assert longest > 1


def test_more_work_gives_fewer_pushes():
    level = shared_levels("levels/xsokoban.txt")[21]
    start = solve(level)
    soon, later = (after_work(level, start.solution, "pushes", n) for n in (10**6, 2 * 10**8))
    assert later < soon <= start.pushes


def test_a_level_of_one_row_has_slices_too():
    level = Level(("########", "#.$ @$.#", "########"))
    part = Slice(floor_for(level), "RllL", 1, 1, True)
    assert (part.floor.box_count, part.moves(part.pushes)) == (1, "llL")
