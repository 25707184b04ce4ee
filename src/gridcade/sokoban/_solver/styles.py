"""The kinds of search, and the order in which the portfolio tries them."""

from typing import Literal, NamedTuple


class Style(NamedTuple):
    # basin and own follow a packing plan, by those sinks. goals counts the boxes on targets.
    # distance steers by the matching, and so does best-first, which is A* and not FESS.
    # hub steers by the matching too, towards where the search before it got to from the other end.
    # dive only takes the boxes `depth` pushes from where they began.
    guide: Literal["basin", "own", "goals", "distance", "best-first", "hub", "dive"]
    pulls: bool
    counts_regions: bool = True
    # Whether the plan takes away even the boxes that start on goals.
    clears_all: bool = True
    # Whether ties go to the move that gets nearest a target, and not to the longest.
    heads_home: bool = False
    depth: int = 0


# Those that need no other. A plan by basin is the best on most levels, either way round.
STYLES = (
    Style("basin", pulls=False),
    Style("basin", pulls=True),
    Style("own", pulls=False),
    Style("best-first", pulls=True),
    Style("distance", pulls=False),
    Style("basin", pulls=True, counts_regions=False),
    Style("basin", pulls=False, counts_regions=False),
    Style("distance", pulls=True),
    Style("own", pulls=False, clears_all=False, heads_home=True),
    Style("basin", pulls=True),
    Style("basin", pulls=False),
    Style("goals", pulls=False, heads_home=True),
    Style("own", pulls=True),
    Style("own", pulls=False, counts_regions=False),
)


def _with_hubs(first: Style, hubs: int = 1) -> tuple[Style, ...]:
    """Each hub search runs from the other end than the search before it."""
    ends = (not first.pulls, first.pulls)
    return first, *(Style("hub", pulls=ends[number % 2]) for number in range(hubs))


# A try is a few searches, one after another. After the last it is the first again.
TRIES = (
    _with_hubs(Style("basin", pulls=False)),
    _with_hubs(Style("dive", pulls=True, depth=4)),
    _with_hubs(Style("basin", pulls=True)),
    _with_hubs(Style("dive", pulls=False, depth=4)),
    (Style("own", pulls=False),),
    _with_hubs(Style("dive", pulls=True, depth=6), hubs=7),
    (Style("basin", pulls=False, counts_regions=False),),
    _with_hubs(Style("dive", pulls=False, depth=20, heads_home=True), hubs=5),
    (Style("best-first", pulls=True),),
    _with_hubs(Style("basin", pulls=True, counts_regions=False)),
    _with_hubs(Style("dive", pulls=True, depth=40), hubs=3),
    _with_hubs(Style("distance", pulls=False)),
    (Style("own", pulls=False, clears_all=False, heads_home=True),),
    _with_hubs(Style("dive", pulls=False, depth=6), hubs=5),
    (Style("basin", pulls=False),),
    _with_hubs(Style("dive", pulls=True, depth=6, heads_home=True), hubs=5),
    _with_hubs(Style("own", pulls=True)),
    _with_hubs(Style("dive", pulls=False, depth=40)),
    (Style("goals", pulls=False, heads_home=True),),
)
