"""Cuts a game that went wrong down to the shortest one that goes wrong."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import NamedTuple

from gridcade._core.geometry import BY_LETTER


class Case(NamedTuple):
    """One game of an exercise. The reward game's board is None."""

    board: int | None
    seed: int
    moves: str = ""


class Result(NamedTuple):
    """How a case went."""

    wrong_at: int | None  # The number of moves up to the first mistake, if there was one.
    state: Hashable = None  # What its end looks like, or None if the game is over.


class OutOfEffortError(Exception):
    """Raised by the player of cases, to make do with the shortest so far."""


def shrink(failing: Case, starts: list[Case], play: Callable[[Case], Result]) -> Case:
    """The failing case with the fewest moves. `starts` are the games to try, the simplest first.

    Quick cuts come first, so that the case is short even if the search runs out of effort.
    """
    shrinker = _Shrinker(failing, starts, play)
    with suppress(OutOfEffortError):
        shrinker.try_other_starts()
        shrinker.delete_moves()
        shrinker.try_other_starts()
        # Games that look alike nearly always go on alike, so the first search gets much deeper.
        shrinker.search(skips_alike=True)
        shrinker.search(skips_alike=False)
    return shrinker.best


class _Shrinker:
    """Keeps the best failing case so far, while it tries others."""

    def __init__(self, failing: Case, starts: list[Case], play: Callable[[Case], Result]) -> None:
        self.best, self._starts, self._play = failing, starts, play

    def try_other_starts(self) -> None:
        for start in self._starts:
            if len(self.best.moves) > 2:  # Else the search is as quick.
                self._try(start._replace(moves=self.best.moves))

    def delete_moves(self) -> None:
        """Leave out runs of moves, from long runs to single moves, until none can go."""
        size = len(self.best.moves) // 2
        while size:
            before = self.best
            for first in range(len(before.moves) - size + 1):
                moves = self.best.moves
                if first + size <= len(moves):
                    self._try(self.best._replace(moves=moves[:first] + moves[first + size :]))
            if self.best == before:
                size = size // 2 if size > 4 else size - 1

    def search(self, skips_alike: bool) -> None:
        """Try every shorter string of moves from every start, breadth first."""
        level, seen = self._starts, set()
        while level:
            alive = []
            for case in level:
                if _order(case) >= _order(self.best):
                    return
                state = self._try(case).state
                look = case.board, case.seed, state
                if state is not None and not (skips_alike and look in seen):
                    seen.add(look)
                    alive.append(case)
            level = [case._replace(moves=case.moves + way) for case in alive for way in BY_LETTER]

    def _try(self, case: Case) -> Result:
        result = self._play(case)
        if result.wrong_at is not None:
            cut = case._replace(moves=case.moves[: result.wrong_at])
            self.best = min(self.best, cut, key=_order)
        return result


def _order(case: Case) -> tuple[int, int]:
    return len(case.moves), case.board or 0
