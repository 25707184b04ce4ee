"""The one-way lanes that the autopilot keeps to."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple


class Lanes(NamedTuple):
    """The field in blocks of 2x2, each with its cells in an anticlockwise ring.

    From a cell the snake may go on round its block (way 0) or out to the next block (way 1). For
    `2 * cell + way`, `to` is the next cell, or -1, and `post` is what that step newly touches: the
    next corner between blocks, or the next block's centre. All corners on the edge are post 0.
    A cell's `partner` is the other one with the same two next cells.
    """

    to: tuple[int, ...]
    post: tuple[int, ...]
    partner: tuple[int, ...]
    centre: tuple[int, ...]
    corner: tuple[int, ...]
    # With two odd sides one corner is left out. It can stand in for the cell diagonally beside it.
    twins: tuple[int, int] | None

    def allow(self, body: Sequence[int]) -> bool:
        """Whether a body, from head to tail, keeps to the lanes and never touches a post twice."""
        if self.to[2 * body[0]] < 0:
            return False
        gone = set()
        posts = {self.centre[body[-1]], self.corner[body[-1]]}
        for cell, after in pairwise(reversed(body)):
            if after not in self.to[2 * cell : 2 * cell + 2]:
                return False
            way = 0 if self.to[2 * cell] == after else 1
            post = self.post[2 * cell + way]
            if post in posts and self.partner[cell] not in gone and self.partner[cell] >= 0:
                return False
            gone.add(cell)
            posts.add(post)
        return True


def all_lanes(width: int, height: int) -> Iterator[Lanes]:
    """Every layout of lanes for a field of this size."""
    for flips in product((False, True), repeat=2):
        yield _lanes(width, height, *flips)


@lru_cache(maxsize=8)
def _lanes(width: int, height: int, flips_x: bool, flips_y: bool) -> Lanes:
    """Builds a layout of lanes. An odd last row or column is a detour from nearby blocks."""
    across, down, cells = width - width % 2, height - height % 2, width * height

    def number(x: int, y: int) -> int:
        return (height - 1 - y if flips_y else y) * width + (width - 1 - x if flips_x else x)

    to, partner = [-1] * (2 * cells), [-1] * cells
    centre, corner = [0] * cells, [0] * cells
    for x, y in product(range(across), range(down)):
        cell = number(x, y)
        centre[cell] = 1 + y // 2 * (across // 2) + x // 2
        cx, cy = (x + 1) // 2, (y + 1) // 2
        if 0 < cx < across // 2 and 0 < cy < down // 2:
            corner[cell] = cells // 4 + cy * (across // 2) + cx
        (ix, iy), (ox, oy) = _WAYS[x % 2, y % 2]
        to[2 * cell] = number(x + ix, y + iy)
        if 0 <= x + ox < across and 0 <= y + oy < down:
            to[2 * cell + 1] = number(x + ox, y + oy)
            partner[cell] = number(x + ix + ox, y + iy + oy)
        elif 0 <= x + ox < width and 0 <= y + oy < height:
            out, back = number(x + ox, y + oy), number(x + ix + ox, y + iy + oy)
            to[2 * cell], to[2 * out], to[2 * back] = out, back, to[2 * cell]
            centre[out] = centre[back] = centre[cell]
    post = [(centre if step % 2 else corner)[cell] for step, cell in enumerate(to)]
    twins = (number(across, down), number(across - 1, down - 1)) if cells % 2 else None
    return Lanes(tuple(to), tuple(post), tuple(partner), tuple(centre), tuple(corner), twins)


# For each place in a block, the step round it and the step out of it.
_WAYS = {
    (0, 0): ((0, 1), (-1, 0)),
    (0, 1): ((1, 0), (0, 1)),
    (1, 1): ((0, -1), (1, 0)),
    (1, 0): ((-1, 0), (0, -1)),
}
