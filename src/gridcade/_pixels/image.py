"""What a front end must provide to show the game in pixels: an `Image` and a `Toolkit`.

No drawing call returns anything, and nothing reads a pixel back, so an implementation may queue
the calls and run them later in order. An image is freed when Python drops it. Each operation's
equivalent on a browser's Canvas 2D is given in brackets.

A colour is "#rrggbb" or a role in the theme, and `colour_of` gives its channels.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal

from gridcade._core.colours import rgb, theme_cache
from gridcade._pixels.rect import XY, Pixel, Rect, Size

# The face for code has a fixed width, and is the system's own.
Face = Literal["regular", "bold", "code"]
RGBA = tuple[int, int, int, int]
# A colour, points and a radius: a disc round the one point, or a polygon if the radius is None.
Shape = tuple[RGBA, Sequence[XY], float | None]
# A round hole in `Image.veil`'s cover: its centre, radius and opacity, from 0 to 255.
Hole = tuple[XY, float, int]

colour_of = theme_cache(None)(rgb)


class Cells:
    """The cells of a grid at which one sprite is drawn. Their corners are kept until they move."""

    def __init__(self, cells: Sequence[tuple[int, int]]) -> None:
        self.cells = cells
        self._placing: tuple[Pixel, int] | None = None
        self._corners: list[Pixel] = []

    def corners(self, origin: Pixel, step: int) -> list[Pixel]:
        if self._placing != (origin, step):
            self._placing, (left, top) = (origin, step), origin
            self._corners = [(left + x * step, top + y * step) for x, y in self.cells]
        return self._corners


class Image(ABC):
    """A rectangle of pixels to draw on, or to draw onto another: a frame, a sprite or a text."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height

    @property
    def rect(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def stamp(self, sprite: Image, x: float, y: float) -> None:
        """Draw `sprite` with its centre at (x, y)."""
        self.put(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)))

    def put_cells(self, sprite: Image, cells: Cells, origin: Pixel, step: int) -> None:
        """Draw `sprite` at each cell of a grid that starts at `origin`, with lines `step` apart."""
        self.put_many(sprite, cells.corners(origin, step))

    @abstractmethod
    def put(self, sprite: Image, corner: Pixel, part: Rect | None = None) -> None:
        """Draw `sprite`, or a `part` of it, with its top left at `corner` (drawImage)."""

    @abstractmethod
    def put_many(self, sprite: Image, corners: Sequence[Pixel]) -> None:
        """Draw `sprite` at each of the corners, in one call."""

    @abstractmethod
    def put_faded(self, sprite: Image, corner: Pixel, opacity: int) -> None:
        """Draw `sprite` with an opacity from 0 to 255 (globalAlpha)."""

    @abstractmethod
    def fill(self, colour: str, rect: Rect | None = None) -> None:
        """Paint `rect`, or the whole image (fillRect)."""

    @abstractmethod
    def lighten(self, colour: str, rect: Rect) -> None:
        """Add `colour` to each pixel of `rect` (fillRect, composed as "lighter")."""

    @abstractmethod
    def clear(self) -> None:
        """Make a transparent image empty again (clearRect)."""

    @abstractmethod
    def veil(self, colour: str, rect: Rect, holes: Sequence[Hole]) -> None:
        """Cover `rect` but for the holes, whose centres are measured from its top left.

        Where holes overlap, the last one counts (shapes on a spare canvas, then drawImage).
        """

    @abstractmethod
    def clip(self, rect: Rect | None) -> None:
        """From now on draw only inside `rect`, or with None anywhere (restore, save, clip)."""


class Toolkit(ABC):
    """Makes a front end's images and measures its text. It chooses a font for each text."""

    @abstractmethod
    def opaque(self, size: Size, like: Image | None = None) -> Image:
        """Return a black image, in the pixel format of `like` so that it is quick to draw there."""

    @abstractmethod
    def transparent(self, size: Size) -> Image:
        """Return a fully transparent image."""

    @abstractmethod
    def shapes(self, side: int, unit: float, angle: float, shapes: Sequence[Shape]) -> Image:
        """Return a square sprite of antialiased shapes, in the coordinates of a `Sketch`.

        Each shape replaces what is under it, so clear ink cuts a hole (fill, composed as
        "destination-out" and then as "lighter").
        """

    @abstractmethod
    def text(self, words: str, size: int, colour: str, face: Face) -> Image:
        """Return a sprite of one line of text, in a font of `size` pixels (fillText)."""

    @abstractmethod
    def measure(self, words: str, size: int, face: Face) -> int:
        """Return the width in pixels of one line of text (measureText)."""


_toolkit: Toolkit


def use_toolkit(new: Toolkit) -> None:
    """Set the process's one toolkit. A front end calls this before anything is drawn."""
    global _toolkit
    _toolkit = new


def toolkit() -> Toolkit:
    return _toolkit
