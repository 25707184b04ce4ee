"""A closed path through every cell, which a snake of any length can follow for ever."""


def tour(width: int, height: int) -> str:
    """The moves from (0, 0), for an even height: to and fro, then up the left column."""
    rows = ["rl"[y % 2] * (width - 2) for y in range(height)]
    return "r" + "d".join(rows) + "l" + "u" * (height - 1)
