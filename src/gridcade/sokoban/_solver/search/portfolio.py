"""Finds a Sokoban solution, not always the shortest, by trying a portfolio of search strategies.

The time that one strategy needs varies hugely with luck, so restarts beat one long search.
Each attempt (a "try") gets a larger work limit than the last. strategies.py lists them.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.containers import OutOfMemoryError, TranspositionTable
from gridcade.sokoban._solver.search.feature_search import Features, FeatureSearch
from gridcade.sokoban._solver.search.heuristics import (
    ClearingHeuristic,
    DistanceHeuristic,
    DiveHeuristic,
    Heuristic,
    PlanHeuristic,
    Stages,
    basin_sink,
    origin_sinks,
    stages,
)
from gridcade.sokoban._solver.search.push_searches import BestFirst, ExhaustiveSearch
from gridcade.sokoban._solver.search.solutions import Notation
from gridcade.sokoban._solver.search.strategies import TRIES, Strategy
from gridcade.sokoban._solver.search.tree import Explorer, Tree

# Amounts of work. A million take about 5 ms.
_QUICK_TRY = 1_000_000
_FIRST_TRY = 5_000_000
_GROWTH_PERCENT = 110
_ESTIMATE_WEIGHT = 3
# Levels with at most this many floor squares also get one long search that never restarts.
_SMALL_FLOOR = 80
_MOST_SEARCHES_A_TRY = max(map(len, TRIES))


class ImpossibleError(Exception):
    """The level is proved to have no solution."""


def try_quickly(direction: SearchDirection) -> list[int] | None:
    """A search with nothing to prepare, for small levels. Returns the pushes, if found."""
    explorer = Explorer(direction, tree := Tree(direction.floor))
    explorer.add_roots()
    _run(BestFirst(explorer, 2 * _ESTIMATE_WEIGHT), _QUICK_TRY, proof_mark=-1)
    # Each of its moves is one push, so they need no routes.
    trail = reversed(tree.trail(tree.last_push))
    return [4 * box + side for _, box, _, side in trail] if tree.is_met else None


def pushes_of(tree: Tree) -> list[int] | None:
    """The solution's pushes, or None if the tree's forward and backward searches have not met."""
    return Notation(tree.floor).pushes(tree) if tree.is_met else None


def _run(search: BestFirst | FeatureSearch, work: int, proof_mark: int) -> None:
    """Runs a search for `work`. Raises ImpossibleError if the level is proved unsolvable.

    A heuristic search that runs out of moves is only a reason to ask the exhaustive one, which goes
    over the same positions again. So a fault in a heuristic can cost time, but cannot give a wrong
    answer.
    """
    explorer, budget = search.explorer, search.explorer.direction.floor.budget
    if search.run(work) or explorer.tree.is_met:
        return
    if not ExhaustiveSearch(explorer, proof_mark).run(4 * budget.work + work):
        raise ImpossibleError


class SharedState(NamedTuple):
    """What one thread's portfolio shares with those of the other threads."""

    positions: TranspositionTable
    corrals: TranspositionTable
    thread: int
    numbers: Iterator[int]  # Hands out try numbers, so no two threads make the same try.


class Portfolio:
    """Solves a level by making one try after another. A try is a few searches in a row.

    All tries share one search tree, so they share known deadlocks, and a forward (pushing) search
    can meet a backward (pulling) one.
    """

    def __init__(self, direction: SearchDirection, shared: SharedState | None = None) -> None:
        self._floor, self._shared = direction.floor, shared
        self._numbers = shared.numbers if shared else count()
        self._pushing, self._pulling = direction, SearchDirection(direction.floor, pulls=True)
        # Each search marks the nodes that it visits with its own number. Proofs use negative ones.
        self._proof_marks = count(-1, -1)
        self._failures = 0
        is_first_thread = not shared or shared.thread == 0
        self._has_steady_search = is_first_thread and self._floor.size <= _SMALL_FLOOR
        self._steady: BestFirst | None = None
        self._steady_work = 0
        self._start_afresh()

    def try_next(self) -> bool:
        """Makes a try. True if the level is solved or we must stop. May raise ImpossibleError."""
        try:
            is_over = self._try(next(self._numbers))
            self._failures = 0
            return is_over
        except OutOfMemoryError:
            self._failures += 1
            if self._failures > len(TRIES):
                raise
        self._start_afresh()
        return self.tree.is_met

    def start(self, strategy: Strategy, seed: int, work: int) -> BestFirst | FeatureSearch:
        """Sets up a search that marks its nodes with `seed`. Its plan may use a fifth of `work`."""
        explorer = self._explorers[self._pulling if strategy.pulls else self._pushing]
        if strategy.heuristic == "best-first":
            return BestFirst(explorer, _ESTIMATE_WEIGHT)
        direction = explorer.direction
        heuristic = self._heuristic(direction, strategy, seed, work)
        features = Features(explorer, heuristic, seed)
        starts = explorer.roots.copy()
        if strategy.heuristic == "hub" and strategy.pulls in self._hubs:
            starts.append(self._hubs[strategy.pulls])
        return FeatureSearch(features, seed, strategy.counts_regions, starts)

    def _try(self, number: int) -> bool:
        strategies, work = TRIES[number % len(TRIES)], self._work_of(number)
        self._hubs.clear()
        for place, strategy in enumerate(strategies):
            share = work // 2 if len(strategies) > 2 else work
            if strategy.heuristic == "dive":
                share = work // 4
            search = self.start(strategy, 1 + number * _MOST_SEARCHES_A_TRY + place, share)
            if self._settles(search, share):
                return True
            if isinstance(search, FeatureSearch):
                self._hubs[strategy.pulls] = search.hub
        return self._has_steady_search and self._go_on_steadily(number)

    def _work_of(self, number: int) -> int:
        first = max(_FIRST_TRY, 2 * self._floor.size * self._floor.box_count**2)
        return int(first * _GROWTH_PERCENT**number // 100**number)

    def _go_on_steadily(self, number: int) -> bool:
        """Resumes the one search that never restarts, up to half as much work as the tries had."""
        self._steady = self._steady or BestFirst(self._explorers[self._pushing], 2)
        done, self._steady_work = self._steady_work, sum(map(self._work_of, range(number + 1))) // 2
        return self._settles(self._steady, self._steady_work - done)

    def _heuristic(
        self, direction: SearchDirection, strategy: Strategy, seed: int, work: int
    ) -> Heuristic:
        if strategy.heuristic == "distance":
            return DistanceHeuristic(direction)
        if strategy.heuristic == "dive":
            opposite = self._opposite(direction)
            return DiveHeuristic(direction, opposite, strategy.depth, strategy.seeks_targets)
        if strategy.heuristic == "hub":
            hub = self.tree.boxes_of(self._hubs[not strategy.pulls])
            return DistanceHeuristic(SearchDirection(self._floor, strategy.pulls, hub))
        plan = self._plan(direction, strategy, seed, work // 5)
        return PlanHeuristic(direction, plan, strategy.seeks_targets)

    def _plan(
        self, direction: SearchDirection, strategy: Strategy, number: int, work: int
    ) -> Stages:
        opposite = self._opposite(direction)
        explorer = Explorer(opposite, Tree(self._floor))
        if strategy.heuristic != "goals":
            explorer.add_roots()
        if not explorer.roots:
            return [(list(direction.targets), self._floor.player)]
        is_basin = strategy.heuristic == "basin"
        sinks = basin_sink(direction, number) if is_basin else origin_sinks(direction)
        clearing = ClearingHeuristic(opposite, direction, sinks, strategy.clears_all)
        features = Features(explorer, clearing, number)
        search = FeatureSearch(features, 1, counts_regions=True, starts=explorer.roots)
        search.run(work)
        return stages(explorer.tree, search.best)

    def _opposite(self, direction: SearchDirection) -> SearchDirection:
        return self._pushing if direction.pulls else self._pulling

    def _settles(self, search: BestFirst | FeatureSearch, work: int) -> bool:
        _run(search, work, next(self._proof_marks))
        return self.tree.is_met or self._floor.budget.is_called_off

    def _start_afresh(self) -> None:
        # Drop the old searches first, as they may hold all the memory.
        self._explorers: dict[SearchDirection, Explorer] = {}
        self._steady = None
        self._hubs: dict[bool, int] = {}  # By `pulls`: the node for the opposite search to aim at.
        self.tree = Tree(self._floor)
        for direction in self._pushing, self._pulling:
            tests_corrals = not direction.pulls  # In pulling it costs more time than it saves.
            self._explorers[direction] = Explorer(direction, self.tree, tests_corrals, wide=False)
        for explorer in self._explorers.values():
            explorer.add_roots()
        if self._floor.starts_solved:
            self._explorers[self._pushing].add_first_pushes()
        if self._shared:
            positions, corrals, thread, _ = self._shared
            if self._failures:
                positions.forget(thread)
            for explorer in self._explorers.values():
                explorer.share(positions, corrals, thread)
