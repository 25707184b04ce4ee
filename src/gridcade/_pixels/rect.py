"""Rectangles of pixels, with the arithmetic that layout needs."""

from __future__ import annotations

from functools import lru_cache

from gridcade._core import geometry

XY = tuple[float, float]
Pixel = tuple[int, int]
Size = tuple[int, int]

# Where each anchor is, in halves of the width and of the height from the top left corner.
_ANCHORS = {
    "midtop": (1, 0),
    "topright": (2, 0),
    "midleft": (0, 1),
    "center": (1, 1),
    "midright": (2, 1),
    "midbottom": (1, 2),
}


class Rect(geometry.Rect):
    """A rectangle of pixels. It never changes, so each method returns a new one.

    `right` and `bottom` are the first column and row that lie outside it.
    """

    __slots__ = ()

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centerx(self) -> int:
        return self.x + self.width // 2

    @property
    def centery(self) -> int:
        return self.y + self.height // 2

    @property
    def center(self) -> Pixel:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def topleft(self) -> Pixel:
        return self.x, self.y

    @property
    def size(self) -> Size:
        return self.width, self.height

    def move(self, dx: int, dy: int) -> Rect:
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def inflate(self, dx: int, dy: int) -> Rect:
        """Return a rectangle `dx` wider and `dy` taller, with the same centre."""
        return Rect(self.x - int(dx / 2), self.y - int(dy / 2), self.width + dx, self.height + dy)

    def clip(self, other: Rect) -> Rect:
        """Return the intersection with `other`, which is empty if they do not overlap."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Rect(x, y, width, height) if width > 0 and height > 0 else Rect(self.x, self.y, 0, 0)

    def overlaps(self, other: Rect) -> bool:
        return self.clip(other).width > 0

    def encloses(self, other: Rect) -> bool:
        return other.clip(self) == other


@lru_cache(maxsize=1024)  # Most of a frame's words are where they were in the last one.
def placed(width: int, height: int, **anchor: XY) -> Rect:
    """Return a rectangle positioned by one anchor, as in `placed(40, 20, center=(x, y))`."""
    name, (x, y) = anchor.popitem()
    across, down = _ANCHORS[name]
    return Rect(int(x) - width * across // 2, int(y) - height * down // 2, width, height)
