"""The optimiser's three ways to improve one slice of a solution, and their settings."""

from collections import Counter
from collections.abc import Callable
from itertools import cycle, groupby
from typing import Literal, NamedTuple

from gridcade._core.rng import Rng
from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.board.position import Floor
from gridcade.sokoban._solver.optimise.shortener import Shortener
from gridcade.sokoban._solver.optimise.vicinity import Beam, Vicinity
from gridcade.sokoban._solver.search.portfolio import Portfolio, pushes_of
from gridcade.sokoban._solver.search.solutions import Slice
from gridcade.sokoban._solver.search.strategies import STRATEGIES, Strategy

Way = Literal["vicinity", "free boxes", "solve again"]


class Aim(NamedTuple):
    """What a round of the optimiser tries to lower, and the settings that suit that."""

    by_moves: bool
    # Whether to take a slice that is no better and is worse by the other count. It may lead on.
    drifts: bool
    # They get equal shares of the work, so one that is named twice gets double.
    ways: tuple[Way, ...]
    shortest_slice: int
    # The least work for one try on one slice.
    effort: int
    # The rest are for a `Beam`. Where there are several values, each search draws one.
    push_cost: int
    step_cost: int
    estimate_costs: tuple[int, ...]
    strays: tuple[int, ...]
    counts_steps: tuple[bool, ...]
    noise: int


FEWER_PUSHES = Aim(
    by_moves=False,
    drifts=True,
    ways=("solve again", "vicinity"),
    shortest_slice=100,
    effort=8_000_000,
    push_cost=64,
    step_cost=1,
    estimate_costs=(64, 96, 192),
    strays=(2, 4, 8),
    counts_steps=(False,),
    noise=128,
)
# Fewer moves with no more pushes.
TIDIER = Aim(
    by_moves=False,
    drifts=False,
    ways=("vicinity", "free boxes"),
    shortest_slice=50,
    effort=4_000_000,
    push_cost=64,
    step_cost=1,
    estimate_costs=(65, 67),
    strays=(1, 2),
    counts_steps=(False, False, True),
    noise=4,
)
FEWER_MOVES = Aim(
    by_moves=True,
    drifts=False,
    ways=("vicinity",) * 4 + ("free boxes",) * 2 + ("solve again",),
    shortest_slice=40,
    effort=6_000_000,
    push_cost=9,
    step_cost=8,
    estimate_costs=(16, 24, 32, 48),
    strays=(3, 4, 6),
    counts_steps=(False, False, False, False, True),
    noise=6,
)


def cost_of(lurd: str, by_moves: bool) -> tuple[int, int]:
    """A solution's moves and pushes, with the count that is being minimised first."""
    pushes = sum(map(lurd.count, "URDL"))
    return (len(lurd), pushes) if by_moves else (pushes, len(lurd))


_SET_SIZES = (1, 2, 2, 3)
_NEW_SOLUTIONS = 6
# The width of the beams that shorten a new solution, at the least effort.
_NARROW = 3
# A box with fewer pushes to spare than this is not worth a search of its own.
_DETOUR = 4


def expansion_work(floor: Floor) -> int:
    """Roughly how much work it takes to expand one position."""
    return 3 * floor.size + 12 * floor.box_count


class StrategyDice(Rng):
    """Random numbers that come to favour the strategies which solve this level's slices."""

    def __init__(self) -> None:
        super().__init__(seed=1)
        self.tried, self.solved = Counter[Strategy](), Counter[Strategy]()

    def strategy(self) -> Strategy:
        tickets = []
        for each in STRATEGIES:
            tickets += [each] * max(1, (8 * self.solved[each] + 4) // (self.tried[each] + 1))
        return self.choice(tickets)


class Reworking:
    """Looks for better pushes for one slice.

    `keep` gets the whole solution each time that the slice is changed.
    """

    def __init__(
        self, part: Slice, aim: Aim, dice: StrategyDice, keep: Callable[[str], None]
    ) -> None:
        self._part, self._aim, self._dice, self._keep = part, aim, dice, keep
        self._floor, self._budget = part.floor, part.floor.budget
        self._pushing = SearchDirection(part.floor, pulls=False)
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
        """Runs a vicinity search. The shorter the slice, the wider the beam it can afford."""
        strays = self._dice.choice(self._aim.strays)
        width = work // (expansion_work(self._floor) * strays * len(self._pushes))
        pulls = self._dice.below(2)
        direction = SearchDirection(self._floor, pulls=True) if pulls else self._pushing
        self._offer(self._vicinity(direction, self._pushes, width, strays))

    def _free_boxes(self, work: int) -> None:
        """Reroutes small sets of boxes that are pushed one after another, a set at a time."""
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
        """Solves the slice afresh, which can find quite another way.

        A new solution starts out long, so the best of a few is shortened for as long as it looks
        like catching up.
        """
        found = [self._any_solution(work // 4) for _ in range(_NEW_SOLUTIONS)]
        costed = [(cost, pushes) for pushes in found if pushes and (cost := self._offer(pushes))]
        if not costed:
            return
        cost, pushes = self._without_detours(*min(costed), work // 8)
        width = _NARROW * max(1, work // self._aim.effort)
        for direction in cycle([self._pushing, SearchDirection(self._floor, pulls=True)]):
            pushes = self._vicinity(direction, pushes, width, strays=2)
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

    def _any_solution(self, work: int) -> list[int] | None:
        portfolio, strategy = Portfolio(self._pushing), self._dice.strategy()
        self._dice.tried[strategy] += 1
        portfolio.start(strategy, 1 + self._dice.below(1 << 20), 2 * work).run(work)
        if portfolio.tree.is_met:
            self._dice.solved[strategy] += 1
        return pushes_of(portfolio.tree)

    def _vicinity(
        self, direction: SearchDirection, pushes: list[int], width: int, strays: int
    ) -> list[int]:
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
        return Vicinity(direction, pushes, beam).search(ends_anywhere=self._part.is_last)

    def _offer(self, pushes: list[int] | None) -> int:
        """Adopts pushes that are no worse. Returns their main count, or 0 if they do not fit."""
        if not pushes or (moves := self._part.moves(pushes)) is None:
            return 0
        cost = cost_of(moves, self._aim.by_moves)
        if cost <= self._cost or (self._aim.drifts and cost[0] == self._cost[0]):
            self._pushes, self._cost = pushes, cost
            self._keep(self._part.whole_with(moves))
        return cost[0]
