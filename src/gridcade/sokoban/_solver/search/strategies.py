"""The strategies that a search can follow, and the order in which the portfolio tries them."""

from typing import Literal, NamedTuple


class Strategy(NamedTuple):
    """The settings of one search: its heuristic, its direction, and their details."""

    # "basin" and "own" follow a packing plan, made with `basin_sink` or `own_sinks`.
    # "goals" counts the boxes on targets.
    # "distance" steers by the matching. So does "best-first", which is A* and not FESS.
    # "hub" steers towards the most open position that the last search found from the other end.
    # "dive" only takes the boxes `depth` pushes from where they began.
    heuristic: Literal["basin", "own", "goals", "distance", "best-first", "hub", "dive"]
    pulls: bool
    counts_regions: bool = True
    # Whether the plan takes away even the boxes that start on goals.
    clears_all: bool = True
    # Whether ties go to the move that gets nearest a target, and not to the longest.
    heads_home: bool = False
    depth: int = 0


# The strategies that work alone, with no hub from an earlier search.
# A plan by basin is the best on most levels, either way round.
STRATEGIES = (
    Strategy("basin", pulls=False),
    Strategy("basin", pulls=True),
    Strategy("own", pulls=False),
    Strategy("best-first", pulls=True),
    Strategy("distance", pulls=False),
    Strategy("basin", pulls=True, counts_regions=False),
    Strategy("basin", pulls=False, counts_regions=False),
    Strategy("distance", pulls=True),
    Strategy("own", pulls=False, clears_all=False, heads_home=True),
    Strategy("basin", pulls=True),
    Strategy("basin", pulls=False),
    Strategy("goals", pulls=False, heads_home=True),
    Strategy("own", pulls=True),
    Strategy("own", pulls=False, counts_regions=False),
)


def _with_hubs(first: Strategy, hubs: int = 1) -> tuple[Strategy, ...]:
    """Each hub search runs from the other end than the search before it."""
    ends = (not first.pulls, first.pulls)
    return first, *(Strategy("hub", pulls=ends[number % 2]) for number in range(hubs))


# A try is a few searches, one after another. After the last it is the first again.
TRIES = (
    _with_hubs(Strategy("basin", pulls=False)),
    _with_hubs(Strategy("dive", pulls=True, depth=4)),
    _with_hubs(Strategy("basin", pulls=True)),
    _with_hubs(Strategy("dive", pulls=False, depth=4)),
    (Strategy("own", pulls=False),),
    _with_hubs(Strategy("dive", pulls=True, depth=6), hubs=7),
    (Strategy("basin", pulls=False, counts_regions=False),),
    _with_hubs(Strategy("dive", pulls=False, depth=20, heads_home=True), hubs=5),
    (Strategy("best-first", pulls=True),),
    _with_hubs(Strategy("basin", pulls=True, counts_regions=False)),
    _with_hubs(Strategy("dive", pulls=True, depth=40), hubs=3),
    _with_hubs(Strategy("distance", pulls=False)),
    (Strategy("own", pulls=False, clears_all=False, heads_home=True),),
    _with_hubs(Strategy("dive", pulls=False, depth=6), hubs=5),
    (Strategy("basin", pulls=False),),
    _with_hubs(Strategy("dive", pulls=True, depth=6, heads_home=True), hubs=5),
    _with_hubs(Strategy("own", pulls=True)),
    _with_hubs(Strategy("dive", pulls=False, depth=40)),
    (Strategy("goals", pulls=False, heads_home=True),),
)
