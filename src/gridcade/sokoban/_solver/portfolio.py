"""The search for any solution: many short tries in different styles, each longer than the last.

One style's time on a level varies hugely with its luck, so this beats one long search.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from gridcade.sokoban._solver.kernel.away import Away
from gridcade.sokoban._solver.kernel.best_first import BestFirst
from gridcade.sokoban._solver.kernel.budget import OutOfMemoryError
from gridcade.sokoban._solver.kernel.clearing import Clearing
from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.distance import Distance
from gridcade.sokoban._solver.kernel.exhaustive import ExhaustiveSearch
from gridcade.sokoban._solver.kernel.explorer import Explorer
from gridcade.sokoban._solver.kernel.feature_search import FeatureSearch
from gridcade.sokoban._solver.kernel.features import Features
from gridcade.sokoban._solver.kernel.guide import Guide
from gridcade.sokoban._solver.kernel.hotspots import Hotspots
from gridcade.sokoban._solver.kernel.noticeboard import Noticeboard
from gridcade.sokoban._solver.kernel.plan import Plan
from gridcade.sokoban._solver.kernel.planning import Stages, basin_sink, own_sinks, stages
from gridcade.sokoban._solver.kernel.tree import Tree
from gridcade.sokoban._solver.styles import TRIES, Style

# Amounts of work. A million take about 5 ms.
_QUICK_TRY = 1_000_000
_FIRST_TRY = 3_000_000
_GROWTH_PERCENT = 108
_ESTIMATE_WEIGHT = 3
# On a floor of up to so many squares, one search that never restarts may see all that matters.
_SMALL_FLOOR = 80
_MOST_SEARCHES_A_TRY = max(map(len, TRIES))


class ImpossibleError(Exception):
    """The level is proved to have no solution."""


def try_quickly(course: Course) -> Tree | None:
    """A search with nothing to prepare, for small levels. Returns its tree if it succeeds."""
    explorer = Explorer(course, tree := Tree(course.floor))
    explorer.add_roots()
    _run(BestFirst(explorer, 2 * _ESTIMATE_WEIGHT), _QUICK_TRY, proof_mark=-1)
    return tree if tree.is_met else None


def _run(search: BestFirst | FeatureSearch, work: int, proof_mark: int) -> None:
    """Gives a search a turn, and raises ImpossibleError if that leads to a proof.

    A guided search that runs out of moves is only a reason to ask the exhaustive one, which goes
    over the same positions again. So a fault in a guide can cost time, but cannot give a wrong
    answer.
    """
    explorer, budget = search.explorer, search.explorer.course.floor.budget
    if search.run(work) or explorer.tree.is_met:
        return
    if not ExhaustiveSearch(explorer, proof_mark).run(4 * budget.work + work):
        raise ImpossibleError


class Company(NamedTuple):
    """How a portfolio works with those on other threads."""

    noticeboard: Noticeboard
    verdicts: Noticeboard  # On corrals.
    thread: int
    numbers: Iterator[int]  # Of the tries that nobody has taken yet.


class Portfolio:
    """All tries share a tree, so they share its deadlocks, and pushing can meet pulling."""

    def __init__(self, course: Course, company: Company | None = None) -> None:
        self._floor, self._company = course.floor, company
        self._numbers = company.numbers if company else count()
        self._pushing, self._pulling = course, Course(course.floor, pulls=True)
        self._hotspots: dict[Course, Hotspots] = {}
        self._proof_marks = count(-1, -1)  # Below 0, as the other searches mark with their seeds.
        self._failures = 0
        self._has_steady_search = self._floor.size <= _SMALL_FLOOR and not (
            company and company.thread
        )
        self._steady: BestFirst | None = None
        self._steady_work = 0
        self._start_afresh()

    def try_next(self) -> bool:
        """Whether the tree has a meeting or the search is called off. May raise ImpossibleError."""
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

    def start(self, style: Style, seed: int, work: int) -> BestFirst | FeatureSearch:
        """`seed` also marks its nodes. It may spend a share of `work` on a plan."""
        explorer = self._explorers[self._pulling if style.pulls else self._pushing]
        if style.guide == "best-first":
            return BestFirst(explorer, _ESTIMATE_WEIGHT)
        course = explorer.course
        guide = self._guide(course, style, seed, work)
        features = Features(explorer, guide, self._hotspots_of(course), seed)
        relay = self._hubs.get(style.pulls, 0) if style.guide == "hub" else 0
        return FeatureSearch(features, seed, style.counts_regions, relay)

    def _try(self, number: int) -> bool:
        styles, work = TRIES[number % len(TRIES)], self._work_of(number)
        self._hubs.clear()
        for place, style in enumerate(styles):
            share = work // 3 if style.guide == "dive" else work // 2 if len(styles) > 2 else work
            search = self.start(style, 1 + number * _MOST_SEARCHES_A_TRY + place, share)
            if self._settles(search, share):
                return True
            if isinstance(search, FeatureSearch):
                self._hubs[style.pulls] = search.hub
        return self._has_steady_search and self._go_on_steadily(number)

    def _work_of(self, number: int) -> int:
        first = max(_FIRST_TRY, 2 * self._floor.size * self._floor.box_count**2)
        return int(first * _GROWTH_PERCENT**number // 100**number)

    def _go_on_steadily(self, number: int) -> bool:
        """It keeps up with half of the work of all the tries so far, on any thread."""
        self._steady = self._steady or BestFirst(self._explorers[self._pushing], 2)
        done, self._steady_work = self._steady_work, sum(map(self._work_of, range(number + 1))) // 2
        return self._settles(self._steady, self._steady_work - done)

    def _guide(self, course: Course, style: Style, seed: int, work: int) -> Guide:
        if style.guide == "distance":
            return Distance(course)
        if style.guide == "dive":
            return Away(course, self._opposite(course), style.depth, style.heads_home)
        if style.guide == "hub":
            hub = self.tree.boxes_of(self._hubs[not style.pulls])
            return Distance(Course(self._floor, style.pulls, hub))
        return Plan(course, self._plan(course, style, seed, work // 3), style.heads_home)

    def _plan(self, course: Course, style: Style, number: int, work: int) -> Stages:
        opposite = self._opposite(course)
        explorer = Explorer(opposite, Tree(self._floor))
        if style.guide != "goals":
            explorer.add_roots()
        if not explorer.roots:
            return [(list(course.targets), self._floor.player)]
        sinks = own_sinks(course) if style.guide == "own" else basin_sink(course, number)
        clearing = Clearing(opposite, course, sinks, style.clears_all)
        features = Features(explorer, clearing, self._hotspots_of(opposite), number)
        search = FeatureSearch(features, 1, counts_regions=True)
        search.run(work)
        return stages(explorer.tree, search.best)

    def _opposite(self, course: Course) -> Course:
        return self._pushing if course.pulls else self._pulling

    def _hotspots_of(self, course: Course) -> Hotspots:
        if course not in self._hotspots:
            self._hotspots[course] = Hotspots(course)
        return self._hotspots[course]

    def _settles(self, search: BestFirst | FeatureSearch, work: int) -> bool:
        _run(search, work, next(self._proof_marks))
        return self.tree.is_met or self._floor.budget.is_called_off

    def _start_afresh(self) -> None:
        # First, as the old ones may hold all the memory.
        self._explorers: dict[Course, Explorer] = {}
        self._steady = None
        self._hubs: dict[bool, int] = {}  # This try's latest from each end, by whether it pulled.
        self.tree = Tree(self._floor)
        for course in self._pushing, self._pulling:
            self._explorers[course] = Explorer(course, self.tree)
        # For pushing only. In pulling they cost more time than they save.
        self._explorers[self._pushing].seek_corral_deadlocks()
        for explorer in self._explorers.values():
            explorer.add_roots()
        if self._floor.starts_solved:
            self._explorers[self._pushing].add_first_pushes()
        if self._company:
            noticeboard, verdicts, thread, _ = self._company
            if self._failures:
                noticeboard.forget(thread)
            for explorer in self._explorers.values():
                explorer.share(noticeboard, verdicts, thread)
