"""The kinds of search that the portfolio tries, in order and then round again."""

from typing import Literal, NamedTuple


class Style(NamedTuple):
    # basin and own follow a packing plan, by those sinks. goals counts the boxes on targets.
    # distance steers by the matching, and so does best-first, which is A* and not FESS.
    guide: Literal["basin", "own", "goals", "distance", "best-first"]
    pulls: bool
    counts_regions: bool = True
    # Whether the plan takes away even the boxes that start on goals.
    clears_all: bool = True
    # Whether ties go to the move that gets nearest a target, and not to the longest.
    heads_home: bool = False


# A plan by basin is the best on most levels, either way round. Each other style is best on some.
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
