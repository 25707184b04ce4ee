"""The kinds of search that the portfolio tries, in order and then round again."""

from typing import Literal, NamedTuple


class Style(NamedTuple):
    pulls: bool
    # basin and own follow a packing plan, by those sinks. goals counts the boxes on targets.
    # distance steers by the matching, and so does best-first, which is A* and not FESS.
    guide: Literal["basin", "own", "goals", "distance", "best-first"]
    counts_regions: bool = True
    # Whether the plan takes away even the boxes that start on goals.
    clears_all: bool = True
    # Whether ties go to the move that gets nearest a target, and not to the longest.
    heads_home: bool = False


# A plan by basin is the best on most levels, either way round. Each other style is best on some.
STYLES = (
    Style(False, "basin"),
    Style(True, "basin"),
    Style(False, "own"),
    Style(True, "best-first"),
    Style(False, "distance"),
    Style(True, "basin", counts_regions=False),
    Style(False, "basin", counts_regions=False),
    Style(True, "distance"),
    Style(False, "own", clears_all=False, heads_home=True),
    Style(True, "basin"),
    Style(False, "basin"),
    Style(False, "goals", heads_home=True),
    Style(True, "own"),
    Style(False, "own", counts_regions=False),
)
