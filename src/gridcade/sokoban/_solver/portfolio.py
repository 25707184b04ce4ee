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
from gridcade.sokoban._solver.kernel.notation import Notation
from gridcade.sokoban._solver.kernel.plan import Plan
from gridcade.sokoban._solver.kernel.planning import Stages, basin_sink, own_sinks, stages
from gridcade.sokoban._solver.kernel.tree import Tree
from gridcade.sokoban._solver.styles import STYLES, Style

# Amounts of work. A million take about 5 ms.
_QUICK_TRY = 1_000_000
_FIRST_TRY = 3_000_000
_GROWTH_PERCENT = 110
_ESTIMATE_WEIGHT = 3


def find_any(course: Course) -> list[int] | None:
    """The pushes of a solution, or None if there is proved to be none."""
    # A quick try with nothing to prepare is enough for a small level.
    explorer = Explorer(course, tree := Tree(course.floor))
    explorer.add_roots()
    if BestFirst(explorer, 1, 2 * _ESTIMATE_WEIGHT).run(_QUICK_TRY) and not tree.is_met:
        portfolio = Portfolio(course)
        portfolio.try_styles()
        tree = portfolio.tree
    return Notation(course.floor).pushes(tree) if tree.is_met else None


class Portfolio:
    """All tries share a tree, so they share its deadlocks, and pushing can meet pulling."""

    def __init__(self, course: Course) -> None:
        self._floor = course.floor
        self._pushing, self._pulling = course, Course(course.floor, pulls=True)
        self._hotspots: dict[Course, Hotspots] = {}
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
        """`number` marks its nodes and is its seed. It may spend a share of `work` on a plan."""
        explorer = self._explorers[self._pulling if style.pulls else self._pushing]
        if style.guide == "best-first":
            return BestFirst(explorer, number, _ESTIMATE_WEIGHT)
        course, hotspots = explorer.course, self._hotspots_of(explorer.course)
        if style.guide == "distance":
            features = Features(explorer, Distance(course), hotspots, number)
        else:
            plan = Plan(course, self._plan(course, style, number, work // 3), style.heads_home)
            features = Features(explorer, plan, hotspots, number)
        return FeatureSearch(features, number, style.counts_regions)

    def _plan(self, course: Course, style: Style, number: int, work: int) -> Stages:
        opposite = self._pushing if course.pulls else self._pulling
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

    def _hotspots_of(self, course: Course) -> Hotspots:
        if course not in self._hotspots:
            self._hotspots[course] = Hotspots(course)
        return self._hotspots[course]

    def _settles(self, search: BestFirst | FeatureSearch, work: int) -> bool:
        """Every style prunes only what is proved dead, so running out of moves is a proof."""
        return not search.run(work) or self.tree.is_met

    def _start_afresh(self) -> None:
        # First, as the old ones may hold all the memory.
        self._explorers: dict[Course, Explorer] = {}
        self.tree = Tree(self._floor)
        for course in self._pushing, self._pulling:
            self._explorers[course] = Explorer(course, self.tree)
        # For pushing only. In pulling they cost more time than they save.
        self._explorers[self._pushing].seek_corral_deadlocks()
        for explorer in self._explorers.values():
            explorer.add_roots()
