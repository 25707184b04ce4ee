"""Whether some rows make a level that is walled in at its top or its bottom."""

from gridcade._core.geometry import MAX_SIDE
from gridcade.sokoban._level import Level
from gridcade.sokoban._moves import reachable_bits

TOP, BOTTOM = 0, -1


def is_open_at(rows: list[str], edge: int) -> bool:
    """Whether the player can reach that row; or the level is so faulty that nobody can say."""
    return Level(tuple(rows)).error is not None or _reaches(rows, edge)


def is_closed_at(rows: list[str], edge: int) -> bool:
    """Whether a wall keeps the player from that row, even in a level that has other faults."""
    if len(rows) > MAX_SIDE or max(map(len, rows)) > MAX_SIDE:
        return False
    if any("@" in row or "+" in row for row in rows):
        return not _reaches(rows, edge)
    has_pieces = any(row.strip("# ") for row in rows)
    return has_pieces and "###" in rows[edge] and not rows[edge].strip("# ")


def _reaches(rows: list[str], edge: int) -> bool:
    rows = [row.rstrip() for row in rows]
    width = max(map(len, rows)) + 1
    flat = "".join(row.ljust(width - 1) + "#" for row in rows).encode("ascii", "replace").decode()
    floor = reachable_bits(flat, width, max(flat.find("@"), flat.find("+")))
    return floor >> (edge % len(rows) * width) & ((1 << width) - 1) != 0
