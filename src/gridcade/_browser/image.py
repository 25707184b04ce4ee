"""Implements the drawing interfaces `Image` and `Toolkit` on a browser's canvases.

A call into JavaScript is slow, so calls are queued, and a whole frame's are sent at once.
`site/worker/canvas.js` has one function for each kind of call.
"""

import json
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, count

from gridcade._browser.bridge import Worker
from gridcade._pixels.image import Cells, Face, Hole, Image, Shape, Toolkit, colour_of
from gridcade._pixels.rect import Pixel, Rect, Size

# Nunito's ascent, and its line's height, as shares of the font's size.
_ASCENT, _LINE = 1.011, 1.364
# Floats are slow to write out, so a shape's points are sent in these parts of its unit.
_FINE = 2.0**24

Call = tuple[object, ...]

_to_json = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


def _flat_json(pairs: Sequence[tuple[int, int]]) -> str:
    return _to_json([*chain.from_iterable(pairs)])


@lru_cache(maxsize=64)
def _cells_as_json(cells: Cells) -> str:
    """A thousand cells are slow to write out, and they stay the same for several frames."""
    return _flat_json(cells.cells)


class CanvasImage(Image):
    """A canvas in the worker, which Python knows only by its number."""

    def __init__(self, calls: list[Call], number: int, size: Size) -> None:
        super().__init__(*size)
        self.number = number
        self._queue = calls.append

    def __del__(self) -> None:
        self._queue(("free", self.number))

    def put(self, sprite: Image, corner: Pixel, part: Rect | None = None) -> None:
        assert type(sprite) is CanvasImage
        self._queue(("put", self.number, sprite.number, corner, part))

    def put_many(self, sprite: Image, corners: Sequence[Pixel]) -> None:
        assert type(sprite) is CanvasImage
        self._queue(("putMany", self.number, sprite.number, _flat_json(corners), (0, 0), 1))

    def put_cells(self, sprite: Image, cells: Cells, origin: Pixel, step: int) -> None:
        assert type(sprite) is CanvasImage
        self._queue(("putMany", self.number, sprite.number, _cells_as_json(cells), origin, step))

    def put_faded(self, sprite: Image, corner: Pixel, opacity: int) -> None:
        assert type(sprite) is CanvasImage
        self._queue(("putFaded", self.number, sprite.number, corner, opacity))

    def fill(self, colour: str, rect: Rect | None = None) -> None:
        self._queue(("fill", self.number, colour_of(colour), rect or self.rect))

    def lighten(self, colour: str, rect: Rect) -> None:
        self._queue(("lighten", self.number, colour_of(colour), rect))

    def clear(self) -> None:
        self._queue(("clear", self.number))

    def veil(self, colour: str, rect: Rect, holes: Sequence[Hole]) -> None:
        self._queue(("veil", self.number, colour_of(colour), rect, tuple(holes)))

    def clip(self, rect: Rect | None) -> None:
        self._queue(("clip", self.number, rect))


class CanvasToolkit(Toolkit):
    """Makes canvases, and holds the queue of calls on them."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._calls: list[Call] = []
        self._numbers = count()

    def screen(self, size: Size) -> CanvasImage:
        """Give the page's canvas this size, and return it."""
        return self._make("screen", size)

    def flush(self) -> None:
        """Send the queued calls to the browser."""
        queued = len(self._calls)  # The collector may free an image, and so add one, at any time.
        self._worker.draw(_to_json(self._calls[:queued]))
        del self._calls[:queued]

    def opaque(self, size: Size, like: Image | None = None) -> CanvasImage:
        return self._make("opaque", size)

    def transparent(self, size: Size) -> CanvasImage:
        return self._make("transparent", size)

    def shapes(self, side: int, unit: float, angle: float, shapes: Sequence[Shape]) -> CanvasImage:
        in_whole_numbers = [
            (ink, [round(number * _FINE) for point in points for number in point], radius)
            for ink, points, radius in shapes
        ]
        return self._make("shapes", (side, side), unit, angle, in_whole_numbers)

    def text(self, words: str, size: int, colour: str, face: Face) -> CanvasImage:
        box = self.measure(words, size, face), math.ceil(size * _LINE)
        baseline = math.ceil(size * _ASCENT)
        return self._make("text", box, words, size, face, colour_of(colour), baseline)

    def measure(self, words: str, size: int, face: Face) -> int:
        return math.ceil(self._worker.measure(words, size, face))

    def _make(self, kind: str, size: Size, *details: object) -> CanvasImage:
        number = next(self._numbers)
        self._calls.append((kind, number, size, *details))
        return CanvasImage(self._calls, number, size)
