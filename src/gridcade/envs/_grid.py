"""What both environments share: four moves, a grid of small numbers, and ways to show it."""

from typing import Any, ClassVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from gridcade._core.colours import rgb
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.options import check_choice

Grid = NDArray[np.uint8]
Step = tuple[Grid, float, bool, bool, dict[str, Any]]
_PIXELS = 16


class GridEnv(gymnasium.Env[Grid, np.int64]):
    """The actions 0 to 3 are up, right, down and left."""

    metadata = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 10}  # noqa: RUF012
    # For each number in the grid, its character and its colour.
    _LEGEND: ClassVar[dict[str, str]]

    def __init__(self, width: int, height: int, render_mode: str | None) -> None:
        if render_mode is not None:
            check_choice("render_mode", render_mode, self.metadata["render_modes"])
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(4)
        self.observation_space = gymnasium.spaces.Box(
            0, len(self._LEGEND) - 1, (height, width), np.uint8
        )
        # The array and the bytes are one memory: the first is quick to copy, the second to change.
        self._cells = bytearray(width * height)
        self._grid: Grid = np.frombuffer(self._cells, np.uint8).reshape(height, width)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy, as planners make, must join the two again."""
        self.__dict__.update(state)
        self._grid = np.frombuffer(self._cells, np.uint8).reshape(self._grid.shape)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            colours = np.array([rgb(colour) for colour in self._LEGEND.values()], np.uint8)
            return colours[self._grid].repeat(_PIXELS, 0).repeat(_PIXELS, 1)
        if self.render_mode is None:
            return None
        chars = list(self._LEGEND)
        text = "\n".join("".join(chars[code] for code in row) for row in self._grid.tolist())
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def _observe(self) -> Grid:
        if self.render_mode == "human":
            self.render()
        return self._grid.copy()


def way_of(action: Any) -> int:
    if not 0 <= (way := int(action)) <= 3:
        raise GridcadeError(f"an action is 0, 1, 2 or 3, not {quote(action)}")
    return way
