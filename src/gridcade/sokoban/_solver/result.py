"""The solver's result for a level, and its reports of progress."""

from dataclasses import dataclass
from enum import StrEnum

from gridcade.sokoban._moves import count_pushes


class Status(StrEnum):
    """How the solver's work on a level ended."""

    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    GAVE_UP = "gave-up"
    INVALID = "invalid"  # Only in a batch, where one bad level must not stop the rest.


@dataclass(frozen=True)
class Result:
    """The solver's answer for one level.

    `solution` is LURD that has been replayed, or None. `reason` says why there is none. `optimal`
    is "pushes" or "moves" if it was proved that no solution has fewer of them.
    """

    status: Status
    solution: str | None = None
    seconds: float = 0.0
    reason: str | None = None
    optimal: str | None = None

    @property
    def moves(self) -> int | None:
        return None if self.solution is None else len(self.solution)

    @property
    def pushes(self) -> int | None:
        return None if self.solution is None else count_pushes(self.solution)


@dataclass(frozen=True)
class Progress:
    """How long a search has run, and how many positions it has seen."""

    seconds: float
    positions: int
