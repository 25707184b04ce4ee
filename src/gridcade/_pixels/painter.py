"""The base of a game's painter in pixels, and still pictures of boards."""

from abc import ABC, abstractmethod
from pkgutil import resolve_name

from gridcade._core.colours import theme_cache
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.image import Image, toolkit
from gridcade._pixels.rect import Rect
from gridcade._pixels.viewport import Viewport
from gridcade._ui.board import Board


class PixelPainter(ABC):
    """Draws one board. It lasts while the board is shown, so it can keep sprites and effects."""

    def __init__(self, board: Board, behind: str, whole: bool) -> None:
        self.board = board
        self.behind = behind  # The colour round the board.
        self.whole = whole  # Whether all of it must show, however small.

    @abstractmethod
    def draw(self, canvas: Canvas, area: Rect) -> Viewport:
        """Draw the board in `area`, and return where its cells are."""

    def zoom(self, notches: int) -> bool:
        """In or out, or with 0 back to the usual size. Returns whether it zooms at all."""
        return False

    def pan(self, dx: int, dy: int) -> bool:
        """Drag the view by so many pixels. Returns whether it can be dragged at all."""
        return False

    def tool_sprites(self, char: str, size: int) -> list[Image]:
        """The picture on the editor's button for the tool that draws `char`."""
        return []


def painter_for(board: Board, behind: str = "ground", whole: bool = False) -> PixelPainter:
    painter: PixelPainter = resolve_name(board.pixel_painter)(board, behind, whole)
    return painter


@theme_cache(64)  # Enough for a page of thumbnails.
def picture(board: Board, size: tuple[int, int], behind: str, scale: float) -> Image:
    """A still picture of a whole board, on the colour `behind`."""
    image = toolkit().opaque(size)
    image.fill(behind)
    painter_for(board, behind, whole=True).draw(Canvas(image, 0.0, scale=scale), image.rect)
    return image
