"""What the optimiser can be after for a while, and the settings that suit each."""

from typing import Literal, NamedTuple

Way = Literal["vicinity", "free boxes", "solve again"]


class Aim(NamedTuple):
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
    """The count that comes first, and the one that breaks ties."""
    pushes = sum(map(lurd.count, "URDL"))
    return (len(lurd), pushes) if by_moves else (pushes, len(lurd))
