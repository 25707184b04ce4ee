"""Turns a grid of small numbers into what an agent is given, for one game or a batch of them."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from gridcade._core.colours import rgb
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.geometry import MAX_SIDE
from gridcade._core.options import as_plain, check_choice, check_whole
from gridcade.envs._vector.kernel import spread

Grid = NDArray[np.uint8]
Observation = NDArray[Any]
Size = tuple[int, int]  # The width and the height.

_FORMS = ("grid", "planes", "flat", "image")
_LEAST_IMAGE_SIDE = 36  # What the usual convolutional network for Atari needs.
_FRAME_PIXELS = 16


class Kind(NamedTuple):
    """What a cell can hold."""

    code: int
    name: str
    char: str
    colour: str


class Legend(NamedTuple):
    """What the numbers in a game's grid stand for."""

    plain: Sequence[Kind]  # What a grid and a rendering tell apart, in the order of their codes.
    outside: int  # The code to pad with.
    finer: Sequence[Kind] = ()  # What planes and images tell apart besides.
    gauges: Sequence[str] = ()  # The names of the planes that hold amounts from 0 to 1.


class Observer:
    """Makes observations in one form: a grid, planes, a flat array or an image."""

    def __init__(self, legend: Legend, form: str, field: Size, size: Size | None) -> None:
        check_choice("observation", form, _FORMS)
        self.legend, self.form, self.field = legend, form, field
        self._size = width, height = field if size is None else _checked_size(size, field)
        kinds = [*legend.plain, *legend.finer]
        self.planes = (*(kind.name for kind in kinds), *legend.gauges)
        self._plane_of_code = bytes.maketrans(
            bytes(kind.code for kind in kinds), bytes(range(len(kinds)))
        )
        self._colours = np.zeros((256, 3), np.uint8)
        for kind in kinds:
            self._colours[kind.code] = rgb(kind.colour)
        self._pixels = math.ceil(_LEAST_IMAGE_SIDE / min(width, height))
        self.is_fine = form != "grid"
        self.has_gauges = form in ("planes", "flat")
        # Whether an observation is the cells just as they are.
        self.is_bare = form == "grid" and self._size == field

    def space(self) -> Box:
        width, height = self._size
        if self.form == "planes":
            return Box(0, 1, (len(self.planes), height, width), np.float32)
        if self.form == "flat":
            return Box(0, 1, (len(self.planes) * height * width,), np.float32)
        if self.form == "image":
            return Box(0, 255, (height * self._pixels, width * self._pixels, 3), np.uint8)
        return Box(0, len(self.legend.plain) - 1, (height, width), np.uint8)

    def observe(self, cells: Grid, gauges: Sequence[NDArray[Any]] = ()) -> Observation:
        """Returns a new observation. The last two axes of `cells` and each gauge are y and x."""
        if self.is_bare:
            return cells.copy()
        width, height = self.field
        if self._size != self.field:
            padded = np.full((*cells.shape[:-2], *self._size[::-1]), self.legend.outside, np.uint8)
            padded[..., :height, :width] = cells
            cells = padded
        if self.form == "grid":
            return cells
        if self.form == "image":
            return self._picture(cells, self._pixels)
        batch, count = cells.shape[:-2], len(self.planes)
        planes = np.zeros((*batch, count, *cells.shape[-2:]), np.float32)
        spread(flat(cells), self._plane_of_code, flat(planes), math.prod(self._size))
        for number, gauge in enumerate(gauges, count - len(gauges)):
            planes[..., number, :height, :width] = gauge
        return planes.reshape(*batch, -1) if self.form == "flat" else planes

    def render(self, cells: Grid, mode: str | None) -> Any:
        if mode == "rgb_array":
            return self._picture(cells, _FRAME_PIXELS)
        if mode is None:
            return None
        chars = {kind.code: kind.char for kind in self.legend.plain}
        text = "\n".join(row.tobytes().decode().translate(chars) for row in cells)
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def _picture(self, cells: Grid, pixels: int) -> Grid:
        strips = np.tile(self._colours, pixels).take(cells, 0)  # One row of each cell's pixels.
        return strips.reshape(*cells.shape[:-1], -1, 3).repeat(pixels, -3)


def flat(array: NDArray[Any]) -> Any:
    """A flat view of the array's memory, with bytes for booleans, as compiled code takes it."""
    row = array.reshape(-1)
    return (row.view(np.uint8) if row.dtype == np.bool_ else row).data


def _checked_size(size: Any, field: Size) -> Size:
    try:
        width, height = map(as_plain, size)
    except (TypeError, ValueError):
        raise GridcadeError(f"size must be (width, height), not {quote(size)}") from None
    check_whole("the width in size", width, 1, MAX_SIDE)
    check_whole("the height in size", height, 1, MAX_SIDE)
    if width < field[0] or height < field[1]:
        cause = f"size only pads, and {(width, height)} cannot hold the field of {field}"
        raise GridcadeError(f"{cause}; the rules or the levels set the field")
    return width, height
