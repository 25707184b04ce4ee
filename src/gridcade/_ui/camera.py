"""The camera, which chooses the visible part of a board that is too large for the display."""

import math

from gridcade._core.geometry import Point, Rect


class Camera:
    """Scrolls a board that is too large to show whole, when the player nears an edge."""

    def __init__(self) -> None:
        self._board: object = None
        self._view = Rect(0, 0, 0, 0)
        self._panes: dict[int, Camera] = {}

    def pane(self, number: int) -> "Camera":
        """The camera for one part of a split view."""
        return self._panes.setdefault(number, Camera())

    def follow(
        self,
        board: object,
        focus: Point,
        size: tuple[int, int],
        room: tuple[int, int],
        margin: int | None = None,
    ) -> Rect:
        """The cells to show of a board of `size`, with `room` for only so many.

        It scrolls within `margin` cells of an edge: by default, a third of the view.
        """
        width, height = max(1, min(size[0], room[0])), max(1, min(size[1], room[1]))
        x, y = self._view[:2]
        if board is not self._board or (width, height) != self._view[2:]:
            x, y = focus.x - width // 2, focus.y - height // 2
        self._board = board
        x = _scroll(x, focus.x, width, size[0], margin)
        y = _scroll(y, focus.y, height, size[1], margin)
        self._view = Rect(x, y, width, height)
        return self._view


def split(count: int, size: tuple[int, int], room: tuple[int, int]) -> tuple[int, int]:
    """Choose the columns and rows of a split screen that let `count` players see furthest."""

    def shortest_view(grid: tuple[int, int]) -> float:
        shown = room[0] / grid[0], room[1] / grid[1]
        return min((s for s, side in zip(shown, size, strict=True) if s < side), default=math.inf)

    grids = [(columns, math.ceil(count / columns)) for columns in range(count, 0, -1)]
    return max(grids, key=lambda grid: (shortest_view(grid), -grid[0] * grid[1]))


def _scroll(start: int, focus: int, shown: int, total: int, margin: int | None) -> int:
    margin = shown // 3 if margin is None else min(margin, shown // 3)
    start = min(max(start, focus + margin + 1 - shown), focus - margin)
    return min(max(start, 0), total - shown)
