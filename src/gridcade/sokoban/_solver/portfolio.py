"""The search for any solution: many short tries in different styles, each longer than the last.

One style's time on a level varies hugely with its luck, so this beats one long search.
"""

from itertools import count

from gridcade.sokoban._solver.kernel.best_first import BestFirst
from gridcade.sokoban._solver.kernel.budget import OutOfMemoryError
from gridcade.sokoban._solver.kernel.clearing import Clearing
from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.distance import Distance
from gridcade.sokoban._solver.kernel.explorer import Explorer
from gridcade.sokoban._solver.kernel.feature_search import FeatureSearch
from gridcade.sokoban._solver.kernel.features import Features
from gridcade.sokoban._solver.kernel.hotspots import Hotspots
from gridcade.sokoban._solver.kernel.plan import Plan
from gridcade.sokoban._solver.kernel.planning import Stages, basin_sink, own_sinks, stages
from gridcade.sokoban._solver.kernel.spelling import Speller
from gridcade.sokoban._solver.kernel.tree import Tree
from gridcade.sokoban._solver.styles import STYLES, Style

# Amounts of work. A million take about 5 ms.
_GLANCE = 1_000_000
_FIRST_TRY = 3_000_000
_GROWTH_PERCENT = 110
_HASTE = 3


def find_any(course: Course) -> list[int] | None:
    """The pushes of a solution, or None if there is proved to be none."""
    # A glance with nothing to prepare is enough for a small level.
    explorer = Explorer(course, tree := Tree(course.floor))
    explorer.plant()
    if BestFirst(explorer, 1, 2 * _HASTE).run(_GLANCE) and not tree.is_met:
        portfolio = Portfolio(course)
        portfolio.try_styles()
        tree = portfolio.tree
    return Speller(course.floor).pushes(tree) if tree.is_met else None


class Portfolio:
    """All tries share a tree, so they share its deadlocks, and pushing can meet pulling."""

    def __init__(self, course: Course) -> None:
        self._floor = course.floor
        self._courses = course, Course(course.floor, True)
        self._hotspots: dict[bool, Hotspots] = {}
        self._start_afresh()

    def try_styles(self) -> None:
        # With a solved start, pulling would take that for the end.
        styles = [style for style in STYLES if not (style.pulls and self._floor.starts_solved)]
        work, failures = max(_FIRST_TRY, 2 * self._floor.size * self._floor.box_count**2), 0
        for number in count():
            try:
                if self._settles(self.start(styles[number % len(styles)], number + 1, work), work):
                    return
                failures = 0
            except OutOfMemoryError:
                failures += 1
                if failures > len(styles):
                    raise
            if failures:
                self._start_afresh()
            work = work * _GROWTH_PERCENT // 100

    def start(self, style: Style, number: int, work: int) -> BestFirst | FeatureSearch:
        """`number` marks its nodes and seeds its luck. It may spend a share of `work` on a plan."""
        explorer = self._explorers[style.pulls]
        if style.guide == "best-first":
            return BestFirst(explorer, number, _HASTE)
        course, hotspots = explorer.course, self._hotspots_of(style.pulls)
        if style.guide == "distance":
            features = Features(explorer, Distance(course), hotspots, number)
        else:
            plan = Plan(course, self._plan(style, number, work // 3), style.heads_home)
            features = Features(explorer, plan, hotspots, number)
        return FeatureSearch(features, number, style.counts_regions)

    def _plan(self, style: Style, number: int, work: int) -> Stages:
        course, opposite = self._courses[style.pulls], self._courses[not style.pulls]
        explorer = Explorer(opposite, Tree(self._floor))
        if style.guide != "goals":
            explorer.plant()
        if not explorer.roots:
            return [(list(course.targets), self._floor.player)]
        sinks = own_sinks(course) if style.guide == "own" else basin_sink(course, number)
        clearing = Clearing(opposite, course, sinks, style.clears_all)
        features = Features(explorer, clearing, self._hotspots_of(opposite.pulls), number)
        search = FeatureSearch(features, 1, True)
        search.run(work)
        return stages(explorer.tree, search.best)

    def _hotspots_of(self, pulls: bool) -> Hotspots:
        if pulls not in self._hotspots:
            self._hotspots[pulls] = Hotspots(self._courses[pulls])
        return self._hotspots[pulls]

    def _settles(self, search: BestFirst | FeatureSearch, work: int) -> bool:
        """Every style prunes only what is proved dead, so running out of moves is a proof."""
        return not search.run(work) or self.tree.is_met

    def _start_afresh(self) -> None:
        self._explorers: list[Explorer] = []  # First, as the old ones may hold all the memory.
        self.tree = Tree(self._floor)
        self._explorers = [Explorer(course, self.tree) for course in self._courses]
        # For pushing only. In pulling they cost more time than they save.
        self._explorers[False].seek_jams()
        for explorer in self._explorers:
            explorer.plant()
