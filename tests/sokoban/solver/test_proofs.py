"""No search loses a position, and no fault of a guided search can make a level "impossible"."""

from functools import cache
from itertools import chain

import pytest

from gridcade.sokoban import Status, solve
from gridcade.sokoban._solver import attempt
from gridcade.sokoban._solver.attempt import floor_of
from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.containers import Budget
from gridcade.sokoban._solver.search import portfolio
from gridcade.sokoban._solver.search.feature_search import Features, FeatureSearch
from gridcade.sokoban._solver.search.portfolio import Portfolio
from gridcade.sokoban._solver.search.push_searches import BestFirst, ExhaustiveSearch
from gridcade.sokoban._solver.search.solutions import Notation
from gridcade.sokoban._solver.search.strategies import STRATEGIES, TRIES, Strategy
from gridcade.sokoban._solver.search.tree import Explorer, Tree
from tests.support.puzzles import (
    crowded_levels,
    drawn,
    fewest,
    random_levels,
    shared_levels,
    solves,
)

EVERY_STRATEGY = list(
    dict.fromkeys([*STRATEGIES, *(strategy for strategies in TRIES for strategy in strategies)])
)
NO_LIMIT = 1 << 40


def direction_of(level, pulls=False):
    return SearchDirection(floor_of(level, Budget(1 << 30, lambda positions: None)), pulls)


def explorer_of(direction):
    """With a tree of its own, where no search from the other end cuts a search short."""
    explorer = Explorer(direction, Tree(direction.floor))
    explorer.add_roots()
    return explorer


def marked(tree, mark):
    return {node for node in range(1, tree.count) if tree.marks[node] == mark}


@cache
def roomy_levels():
    """Each has enough moves to a position that they are queued in several batches."""
    levels = crowded_levels(1500, seed=11)
    return [level for level in levels if len(level.boxes) <= 6 and 24 <= len(level.floor) <= 34]


def feature_search(level, strategy, seed):
    team = Portfolio(direction_of(level))
    if strategy.heuristic == "hub":
        dive = team.start(Strategy("dive", pulls=not strategy.pulls, depth=4), 1, 0)
        dive.run(3_000)
        team._hubs[not strategy.pulls] = dive.hub
        if not dive.hub:
            return None
    direction = team._pulling if strategy.pulls else team._pushing
    heuristic = team._heuristic(direction, strategy, seed, 30_000)
    explorer = explorer_of(direction)
    features = Features(explorer, heuristic, seed)
    return FeatureSearch(features, seed, strategy.counts_regions, explorer.roots)


def case(strategy):
    """The matching ranks moves differently from one listing to the next, so it is tried always."""
    marks = [] if strategy.heuristic in ("hub", "distance") else [pytest.mark.long]
    return pytest.param(strategy, marks=marks, id="-".join(map(str, strategy)))


@pytest.mark.parametrize(
    "strategy", [case(s) for s in EVERY_STRATEGY if s.heuristic != "best-first"]
)
def test_a_strategy_that_runs_out_of_moves_has_lost_no_position(strategy):
    positions = 0
    for seed, level in enumerate(roomy_levels()):
        if search := feature_search(level, strategy, seed + 1):
            assert not search.run(NO_LIMIT)
            tree = search.explorer.tree
            expanded = marked(tree, seed + 1)
            # Every position that was found is expanded, and nothing lies beyond them.
            assert len(expanded) == tree.count - 1, str(level)
            ExhaustiveSearch(search.explorer, -1).run(NO_LIMIT)
            assert marked(tree, -1) <= expanded, str(level)
            positions += len(expanded)
    assert positions > 10_000


@pytest.mark.parametrize("pulls", [False, True])
def test_best_first_that_runs_out_of_moves_has_lost_no_position(pulls):
    """It stops at a solution, so a box of each level is first pushed astray."""
    positions = 0
    for level in chain.from_iterable(map(with_a_box_astray, roomy_levels())):
        explorer = explorer_of(direction_of(level, pulls))
        BestFirst(explorer, 3).run(NO_LIMIT)
        # Pulling from a start that is solved needs the portfolio's tree, and is tested with it.
        if not explorer.tree.is_met and not explorer.direction.floor.starts_solved:
            found = explorer.tree.count
            assert not ExhaustiveSearch(explorer, -1).run(NO_LIMIT), str(level)
            assert explorer.tree.count == found, str(level)
            positions += found
    assert positions > 1_000


def with_a_box_astray(level):
    boxes = level.boxes & level.floor
    free = sorted(level.floor - boxes - {level.player})
    for square in free[::4]:
        astray = drawn(level.floor, level.goals, boxes ^ {min(boxes), square}, level.player)
        if not astray.error:
            yield astray


@pytest.mark.parametrize("pulls", [False, True])
def test_the_exhaustive_search_agrees_with_one_that_shares_no_code_with_it(pulls):
    verdicts = set()
    for level in random_levels(120, seed=3):
        explorer, can_be_won = (
            explorer_of(direction_of(level, pulls)),
            bool(fewest(level, "pushes")),
        )
        assert ExhaustiveSearch(explorer, -1).run(NO_LIMIT) == can_be_won, str(level)
        if can_be_won:
            notation = Notation(explorer.tree.floor)
            assert solves(level, notation.lurd(notation.pushes(explorer.tree))), str(level)
        verdicts.add(can_be_won)
    assert verdicts == {False, True}


class LosesEveryMove:
    """The worst that a guided search can do: it says at once that it has seen everything."""

    hub = 1

    def __init__(self, source, *_):
        self.explorer = getattr(source, "explorer", source)

    def run(self, work):
        return False


@pytest.mark.parametrize("options", [{}, {"threads": 2}, {"optimal": "pushes"}], ids=str)
def test_searches_that_lose_their_moves_cannot_spoil_the_answer(monkeypatch, options):
    monkeypatch.setattr(portfolio, "BestFirst", LosesEveryMove)
    monkeypatch.setattr(attempt, "find_optimum", lambda *_: None)
    monkeypatch.setattr(
        portfolio, "TRIES", [(Strategy("best-first", pulls=end),) for end in (1, 0)]
    )
    if "threads" in options:
        monkeypatch.setattr("gridcade.sokoban._solver.attempt.try_quickly", lambda direction: None)
    for level in random_levels(60, seed=4):
        result = solve(level, **options)
        expected = Status.SOLVED if fewest(level, "pushes") else Status.IMPOSSIBLE
        assert (result.status, result.optimal) == (expected, None), str(level)


def turned(level):
    def turn(cells):
        return {(level.height - y, x + 1) for x, y in cells}

    return drawn(turn(level.floor), turn(level.goals), turn(level.boxes), *turn([level.player]))


@pytest.mark.long
@pytest.mark.parametrize("number", [12, 120])
def test_levels_where_a_hub_search_runs_out_of_moves_are_solved_every_way_round(number):
    level = shared_levels("suite/SokHard_163.xsb")[number - 1]
    for _ in range(4):
        assert solve(level).status is Status.SOLVED
        level = turned(level)
