"""Snake and Sokoban. The games' rules are in `gridcade.snake` and `gridcade.sokoban`."""

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction, Point

__version__ = "0.1.0"
__all__ = ["Direction", "GridcadeError", "Point", "__version__"]
