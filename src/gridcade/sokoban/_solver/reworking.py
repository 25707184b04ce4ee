"""The ways to find better pushes for one slice of a solution."""

from collections import Counter
from collections.abc import Callable
from itertools import cycle, groupby

from gridcade._core.rng import Rng
from gridcade.sokoban._solver.aims import Aim, Way, cost_of
from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.kernel.notation import Notation
from gridcade.sokoban._solver.kernel.shortener import Shortener
from gridcade.sokoban._solver.kernel.slice import Slice
from gridcade.sokoban._solver.kernel.vicinity import Beam, Vicinity
from gridcade.sokoban._solver.portfolio import Portfolio
from gridcade.sokoban._solver.styles import STYLES, Style

_SET_SIZES = (1, 2, 2, 3)
_NEW_SOLUTIONS = 6
# The width of the beams that shorten a new solution, at the least effort.
_NARROW = 3
# A box with fewer pushes to spare than this is not worth a search of its own.
_DETOUR = 4


def expansion_work(floor: Floor) -> int:
    """About what it takes to expand one position."""
    return 3 * floor.size + 12 * floor.box_count


class Dice(Rng):
    """They come to favour the styles of search that solve this level's slices."""

    def __init__(self) -> None:
        super().__init__(seed=1)
        self.tried, self.solved = Counter[Style](), Counter[Style]()

    def style(self) -> Style:
        shares = {each: (8 * self.solved[each] + 4) // (self.tried[each] + 1) for each in STYLES}
        return self.choice([style for style in STYLES for _ in range(max(1, shares[style]))])


class Reworking:
    """`keep` gets the whole solution each time that the slice is changed."""

    def __init__(self, part: Slice, aim: Aim, dice: Dice, keep: Callable[[str], None]) -> None:
        self._part, self._aim, self._dice, self._keep = part, aim, dice, keep
        self._floor, self._budget = part.floor, part.floor.budget
        self._pushing = Course(part.floor, pulls=False)
        self._pushes, self._cost = part.pushes, cost_of(part.lurd, aim.by_moves)

    def attempt(self, way: Way, work: int) -> None:
        match way:
            case "vicinity":
                self._search_vicinity(work)
            case "free boxes":
                self._free_boxes(work)
            case "solve again":
                self._solve_again(work)

    def _search_vicinity(self, work: int) -> None:
        """The shorter the slice, the wider the beam that the work pays for."""
        strays = self._dice.choice(self._aim.strays)
        width = work // (expansion_work(self._floor) * strays * len(self._pushes))
        course = Course(self._floor, pulls=True) if self._dice.below(2) else self._pushing
        self._offer(self._vicinity(course, self._pushes, width, strays))

    def _free_boxes(self, work: int) -> None:
        """The best way for a few boxes that are pushed one after another, set after set."""
        shortener, last = Shortener(self._pushing, self._aim.by_moves), self._budget.work + work
        shortener.take(self._pushes)
        order, size = [box for box, _ in groupby(shortener.owners())], self._dice.choice(_SET_SIZES)
        sets = list(dict.fromkeys(frozenset(order[i : i + size]) for i in range(len(order))))
        while sets and self._budget.work < last:
            boxes, before = sets.pop(self._dice.below(len(sets))), self._pushes
            self._offer(shortener.improve(sorted(boxes), work))
            if self._pushes != before:
                shortener.take(self._pushes)

    def _solve_again(self, work: int) -> None:
        """A new solution can take quite another way, but it starts out wasteful.

        So the best of a few is shortened for as long as it looks like catching up.
        """
        found = [self._any_solution(work // 4) for _ in range(_NEW_SOLUTIONS)]
        costed = [(cost, pushes) for pushes in found if (cost := self._offer(pushes))]
        if not costed:
            return
        cost, pushes = self._without_detours(*min(costed), work // 8)
        width = _NARROW * max(1, work // self._aim.effort)
        for course in cycle([self._pushing, Course(self._floor, pulls=True)]):
            pushes = self._vicinity(course, pushes, width, strays=2)
            before, cost = cost, self._offer(pushes)
            if not 0 < cost < before or cost - self._cost[0] > 2 * (before - cost):
                return

    def _without_detours(self, cost: int, pushes: list[int], work: int) -> tuple[int, list[int]]:
        shortener = Shortener(self._pushing, self._aim.by_moves)
        shortener.take(pushes)
        excess = shortener.excess()
        for box in sorted(range(len(excess)), key=excess.__getitem__, reverse=True):
            if excess[box] < _DETOUR:
                break
            other = shortener.improve([box], work)
            if other and 0 < (other_cost := self._offer(other)) < cost:
                cost, pushes = other_cost, other
                shortener.take(pushes)
        return cost, pushes

    def _any_solution(self, work: int) -> list[int]:
        portfolio, style = Portfolio(self._pushing), self._dice.style()
        self._dice.tried[style] += 1
        portfolio.start(style, 1 + self._dice.below(1 << 20), 2 * work).run(work)
        if not portfolio.tree.is_met:
            return []
        self._dice.solved[style] += 1
        return Notation(self._floor).pushes(portfolio.tree)

    def _vicinity(self, course: Course, pushes: list[int], width: int, strays: int) -> list[int]:
        aim, dice = self._aim, self._dice
        beam = Beam(
            width=max(2, width),
            strays=strays,
            push_cost=aim.push_cost,
            step_cost=aim.step_cost,
            estimate_cost=dice.choice(aim.estimate_costs),
            counts_steps=dice.choice(aim.counts_steps),
            noise=aim.noise,
            seed=dice.bits(),
        )
        return Vicinity(course, pushes, beam).search(ends_anywhere=self._part.is_last)

    def _offer(self, pushes: list[int] | None) -> int:
        """Takes them if they are no worse. Returns their first count, or 0 if they do not fit."""
        if not pushes or (moves := self._part.moves(pushes)) is None:
            return 0
        cost = cost_of(moves, self._aim.by_moves)
        if cost <= self._cost or (self._aim.drifts and cost[0] == self._cost[0]):
            self._pushes, self._cost = pushes, cost
            self._keep(self._part.whole_with(moves))
        return cost[0]
