"""The Sokoban solver's search strategies, and the order in which portfolio.py tries them."""

from typing import Literal, NamedTuple


class Strategy(NamedTuple):
    """The settings of one search: its heuristic, its direction, and their details."""

    # "basin" and "origins" follow a packing plan, an order for filling the targets. It is found by
    # moving boxes back off them: all to one square ("basin"), or to where they start ("origins").
    # "goals" counts the boxes on targets.
    # "distance" matches boxes to targets and sums the distances. So does "best-first", which is
    # A*; all the others are feature-space searches (feature_search.py).
    # "hub" steers towards the most open position found by the last search the other way.
    # "dive" only moves the boxes `depth` pushes from where they began, to find a hub.
    heuristic: Literal["basin", "origins", "goals", "distance", "best-first", "hub", "dive"]
    pulls: bool  # Whether it searches backwards, pulling boxes from the solved position.
    counts_regions: bool = True  # Whether the number of separate floor areas is a feature.
    # Whether the packing plan also moves the boxes that start on goals.
    clears_all: bool = True
    # Whether ties go to the move that gets nearest a target, and not to the longest.
    seeks_targets: bool = False
    depth: int = 0


# The strategies that work alone, with no hub from an earlier search.
# "basin" is the best on most levels, whether pushing or pulling.
STRATEGIES = (
    Strategy("basin", pulls=False),
    Strategy("basin", pulls=True),
    Strategy("origins", pulls=False),
    Strategy("best-first", pulls=True),
    Strategy("distance", pulls=False),
    Strategy("basin", pulls=True, counts_regions=False),
    Strategy("basin", pulls=False, counts_regions=False),
    Strategy("distance", pulls=True),
    Strategy("origins", pulls=False, clears_all=False, seeks_targets=True),
    Strategy("basin", pulls=True),
    Strategy("basin", pulls=False),
    Strategy("goals", pulls=False, seeks_targets=True),
    Strategy("origins", pulls=True),
    Strategy("origins", pulls=False, counts_regions=False),
)


def _with_hubs(first: Strategy, hubs: int = 1) -> tuple[Strategy, ...]:
    """`first`, followed by hub searches that alternate between pushing and pulling."""
    ends = (not first.pulls, first.pulls)
    return first, *(Strategy("hub", pulls=ends[number % 2]) for number in range(hubs))


# The solver cycles through these attempts. Each is a few searches, run one after another.
TRIES = (
    _with_hubs(Strategy("basin", pulls=False), hubs=3),
    _with_hubs(Strategy("dive", pulls=True, depth=2), hubs=3),
    _with_hubs(Strategy("basin", pulls=True), hubs=3),
    (Strategy("basin", pulls=False, counts_regions=False),),
    _with_hubs(Strategy("origins", pulls=False), hubs=3),
    _with_hubs(Strategy("dive", pulls=False, depth=2), hubs=3),
    _with_hubs(Strategy("basin", pulls=True, counts_regions=False)),
    _with_hubs(Strategy("dive", pulls=True, depth=6, seeks_targets=True), hubs=5),
    _with_hubs(Strategy("distance", pulls=False), hubs=3),
    _with_hubs(Strategy("dive", pulls=False, depth=6), hubs=5),
    _with_hubs(Strategy("basin", pulls=False, counts_regions=False)),
    _with_hubs(Strategy("distance", pulls=True), hubs=5),
    _with_hubs(Strategy("origins", pulls=True)),
    _with_hubs(Strategy("dive", pulls=True, depth=40), hubs=3),
    (Strategy("goals", pulls=False, seeks_targets=True),),
    _with_hubs(Strategy("dive", pulls=False, depth=20, seeks_targets=True), hubs=5),
    _with_hubs(Strategy("origins", pulls=False, clears_all=False, seeks_targets=True)),
)
