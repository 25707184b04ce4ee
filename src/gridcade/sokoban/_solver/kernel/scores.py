"""How a position's features are packed into one score, so that less is better.

From the top, the fields are:

    weight   13 bits  only in a queue's priority: see `FeatureSearch`
    major     8 bits  the guide's first measure of what is left to do
    minor    11 bits  and its second
    regions   7 bits  the free regions
    loops     6 bits  the ways round islands of wall that the boxes have closed
    blocked   8 bits  the pairs of boxes in which one blocks the other
    tie      10 bits  a tie-break
"""

MOST_WEIGHT = 8191
ABOVE_ANY_SCORE = 1 << 60


def pack_score(major: int, minor: int, regions: int, loops: int, blocked: int, tie: int) -> int:
    """A value that is too great for its field fills it."""
    return (
        min(major, 255) << 42
        | min(minor, 2047) << 31
        | min(regions, 127) << 24
        | min(loops, 63) << 18
        | min(blocked, 255) << 10
        | min(tie, 1023)
    )


def major_of(score: int) -> int:
    return score >> 42 & 255


def minor_of(score: int) -> int:
    return score >> 31 & 2047


def regions_of(score: int) -> int:
    return score >> 24 & 127


def with_weight(score: int, weight: int) -> int:
    return weight << 50 | score


def weight_of(priority: int) -> int:
    return priority >> 50


def advised_fields() -> list[int]:
    """A mask for each field that has an advisor: major, minor, regions and blocked."""
    full = 0xFFFF
    return [
        pack_score(full, 0, 0, 0, 0, 0),
        pack_score(0, full, 0, 0, 0, 0),
        pack_score(0, 0, full, 0, 0, 0),
        pack_score(0, 0, 0, 0, full, 0),
    ]
