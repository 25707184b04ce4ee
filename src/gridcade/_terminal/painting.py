"""What a board's painter hands back."""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from gridcade._app.pointer import Region
from gridcade._core.geometry import Point, Rect
from gridcade._terminal.canvas import Canvas, Char


class Painting(NamedTuple):
    rows: list[list[Char]]
    focus: Point  # Where the player is in `rows`, so that dialogs can keep clear.
    cell_at: Callable[[int, int], Point]

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> int:
        return len(self.rows)

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        canvas.put_all(left, top, self.rows)
        rect = Rect(left, top, self.width, self.height)
        canvas.regions.append(Region(rect, cell_at=lambda x, y: self.cell_at(x - left, y - top)))


def tiled(
    view: Rect, scale: int, tile_at: Callable[[Point], list[list[Char]]], focus: Point
) -> Painting:
    """The cells in `view`, each a tile of `scale` rows and twice as many columns."""
    rows = []
    for y in range(view.y, view.y + view.height):
        row = [tile_at(Point(x, y)) for x in range(view.x, view.x + view.width)]
        rows += [list(chain.from_iterable(tile[n] for tile in row)) for n in range(scale)]
    return Painting(rows, focus, lambda x, y: Point(view.x + x // (2 * scale), view.y + y // scale))
