"""What a board's painter hands back."""

from collections.abc import Callable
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
