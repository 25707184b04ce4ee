"""What a board's painter hands back."""

from typing import NamedTuple

from gridcade._core.geometry import Point
from gridcade._terminal.canvas import Char


class Painting(NamedTuple):
    rows: list[list[Char]]
    focus: Point  # Where the player is in `rows`, so that dialogs can keep clear.

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> int:
        return len(self.rows)
