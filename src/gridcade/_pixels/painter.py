"""The base class of the painters that draw a game's board in pixels, and board thumbnails."""

from abc import ABC, abstractmethod
from pkgutil import resolve_name

from gridcade._core.colours import theme_cache
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.image import Image, toolkit
from gridcade._pixels.rect import Rect
from gridcade._pixels.viewport import Viewport
from gridcade._ui.board import Board

LEAST_CELL = 8  # On a small screen, a field with cells smaller than this is too fine to steer on.


class PixelPainter(ABC):
    """Draws one board. It lasts while the board is shown, so it can keep sprites and effects."""

    def __init__(self, board: Board, behind: str, whole: bool) -> None:
        self.board = board
        self.behind = behind  # The colour round the board.
        self.whole = whole  # Whether the whole board must show, however small.
        self.notches = 0  # How far the player has zoomed in.

    @property
    def size(self) -> tuple[int, int]:
        """The columns and rows that layouts allow for. Any room suits a board that gives none."""
        return 1, 1

    @abstractmethod
    def draw(self, canvas: Canvas, area: Rect) -> Viewport:
        """Draw the board in `area`, and return where its cells are."""

    def zoom(self, notches: int) -> bool:
        """Zoom in or out, or reset the zoom with 0. Return whether this painter can zoom."""
        return False

    def pan(self, dx: float, dy: float) -> bool:
        """Scroll the view by a number of pixels. Return whether this painter can scroll."""
        return False

    def tool_sprites(self, char: str, size: int) -> list[Image]:
        """Return the sprites for the editor's button for the tool that draws `char`."""
        return []


def painter_for(board: Board, behind: str = "ground", whole: bool = False) -> PixelPainter:
    painter: PixelPainter = resolve_name(board.pixel_painter)(board, behind, whole)
    return painter


@theme_cache(64)  # Enough for a page of thumbnails.
def picture(board: Board, size: tuple[int, int], behind: str, scale: float) -> Image:
    """Return a still picture of a whole board, on the background colour `behind`."""
    image = toolkit().opaque(size)
    image.fill(behind)
    painter_for(board, behind, whole=True).draw(Canvas(image, 0.0, scale=scale), image.rect)
    return image
