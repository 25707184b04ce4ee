"""Whatever the search keeps or updates is the same as when it is worked out from nothing.

These tests load the kernel as plain Python, where its insides can be seen.
"""

import sys
from array import array
from collections import Counter
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from gridcade.sokoban import _solver, load_collection
from gridcade.sokoban._solver.search.strategies import Strategy
from tests.support.puzzles import crowded_levels

STRATEGIES = [Strategy(name, pulls) for name in ("basin", "distance") for pulls in (False, True)]
WORK = 150_000
MODULES = "attempt", "containers", "board.move_generation", "board.position", "search.portfolio"


def kernel():
    return SimpleNamespace(
        **{name.split(".")[-1]: import_module(f"{_solver.__name__}.{name}") for name in MODULES}
    )


@pytest.fixture(scope="module")
def plain():
    """A second copy of the solver's modules, for which the compiled files are not looked at."""
    folders = {str(path.parent) for path in Path(_solver.__file__).parent.rglob("*.py")}
    finders = {folder: FileFinder(folder, (SourceFileLoader, [".py"])) for folder in folders}
    with (
        patch.dict(sys.modules),
        patch.dict(sys.path_importer_cache, finders),
        patch.dict(vars(_solver)),
    ):
        for name in [name for name in sys.modules if name.startswith(f"{_solver.__name__}.")]:
            del sys.modules[name]
        modules = kernel()
    assert not modules.containers.COMPILED
    return modules


def searches(modules):
    """Searches of the campaign's largest levels, each after a little work."""
    for level in sorted(load_collection(), key=lambda level: len(level.boxes))[-4:]:
        for strategy in STRATEGIES:
            budget = modules.containers.Budget(1 << 30, lambda positions: None)
            floor = modules.attempt.floor_of(level, budget)
            direction = modules.move_generation.SearchDirection(floor, False)
            search = modules.portfolio.Portfolio(direction).start(strategy, 1, WORK)
            search.run(WORK)
            yield search


@pytest.fixture(scope="module")
def done(plain):
    return list(searches(plain))


def visits(done, every=1):
    """Goes to the nodes that the searches expanded, and yields each with its search."""
    for search in done:
        nodes = [node for node in range(1, search.tree.count) if search.tree.marks[node]]
        for node in nodes[::every]:
            search.explorer.visit(node)
            yield search, node


def test_compiled_searches_make_the_same_moves_as_plain_ones(done):
    for compiled, search in zip(searches(kernel()), done, strict=True):
        assert list(compiled.explorer.tree.moves) == list(search.tree.moves)


def test_a_node_knows_its_frozen_boxes_and_the_squares_that_they_leave_live(done):
    inherited = 0
    for search, node in visits(done):
        explorer, position = search.explorer, search.explorer.position
        assert not explorer.frozen.is_dead(position)
        frozen = explorer.frozen.culprits()[0]
        assert sorted(position.boxes[: position.frozen]) == sorted(frozen)
        search.features.list_moves(node)
        live = map(explorer.bipartite.is_live, range(1, search.floor.size))
        assert list(search.features.routes.allowed[1:]) == list(live)
        moved = search.tree.moves[node] >> 2 & 0xFFFF
        inherited += bool(frozen) and explorer.finder.can_move(position, moved)
    assert inherited > 20


def test_each_region_that_pulling_starts_from_has_its_own_frozen_boxes(plain):
    unlike = 0
    for level in crowded_levels(1500, seed=6):
        floor = plain.attempt.floor_of(level, plain.containers.Budget(1 << 30, lambda _: None))
        pulling = plain.move_generation.SearchDirection(floor, True)
        explorer, found = plain.portfolio.Explorer(pulling, plain.portfolio.Tree(floor)), set()
        explorer.add_roots()
        for root in explorer.roots:
            explorer.visit(root)
            explorer.frozen.is_dead(position := explorer.position)
            found.add(frozen := frozenset(explorer.frozen.culprits()[0]))
            assert set(position.boxes[: position.frozen]) == frozen, str(level)
        unlike += len(found) > 1
    assert unlike > 3


def test_lifting_a_box_leaves_the_barriers_that_there_are_without_it(plain, done):
    splits = 0
    for search, _ in visits(done, every=12):
        floor, position = search.floor, search.explorer.position
        kept, fresh = (plain.move_generation.Barriers(floor) for _ in range(2))
        kept.survey(position)
        for box in position.boxes:
            kept.lift(box)
            rest = plain.position.Position(floor)
            rest.set_up(array("i", [other for other in position.boxes if other != box]), 0)
            fresh.survey(rest)
            for square in range(1, floor.size):
                if not rest.box_at[square]:
                    first, second = (
                        ([each.sides(square, side) for side in range(4)], each.pieces, each.joins)
                        for each in (kept, fresh)
                    )
                    assert first == second
            splits += fresh.closed_loops < kept.closed_loops
    assert splits > 20


def test_a_move_is_scored_with_the_regions_that_it_leads_to(done):
    seen = Counter()
    for search, node in visits(done, every=6):
        features, position = search.features, search.explorer.position
        features.list_moves(node)
        for move, score in zip(features.moves[: features.count], features.scores, strict=False):
            search.tree.play(move, position)
            position.flood()
            assert score >> 16 & 127 == position.measure_regions()
            seen[score >> 16 & 127] += 1
    assert len(seen) > 3


def test_the_matching_remembers_the_cheapest_target_while_prices_change(done):
    prices = set()
    for search, _ in visits(
        [each for each in done if hasattr(each.features.heuristic, "_matching")]
    ):
        matching, position = search.features.heuristic._matching, search.explorer.position
        matching.update(position)
        prices.add(tuple(matching.price))
        box, count = position.boxes[0], position.count
        rest = matching.cost - matching._row_price[matching._row_at[box]]
        for end in range(1, search.floor.size):
            distances = matching.direction.distance[end * count : (end + 1) * count]
            least = min(map(int.__sub__, distances, matching.price))
            assert matching.after(box, end) == max(rest + least, 0)
    assert len(prices) > 50


def test_a_plan_remembers_how_many_boxes_a_move_leaves_late(done):
    counts = set()
    for search, _ in visits(
        [each for each in done if hasattr(each.features.heuristic, "stages")], 3
    ):
        plan, position = search.features.heuristic, search.explorer.position
        plan.look(position)
        for box in position.boxes:
            plan.lift(box)
            for end in position.queue[: position.reach]:
                plan.put(end, position.player, 1)
                assert plan.major == plan._late(max(plan.stages - 1 - plan.minor, 0), end)
                counts.add(plan.major)
    assert len(counts) > 3
