"""The base class of the games' terminal painters, and helpers for their tiles."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import chain
from pkgutil import resolve_name
from typing import NamedTuple

from gridcade._core.geometry import Point, Rect
from gridcade._terminal.canvas import Canvas, Char, Rows, Style
from gridcade._terminal.theme import Theme
from gridcade._ui.board import Board
from gridcade._ui.camera import Camera
from gridcade._ui.pointer import Region
from gridcade._ui.view import Play

Tile = Rows  # One cell of a board.


class Painting(NamedTuple):
    """A board as rows of characters, which a painter hands back to be laid out."""

    rows: Rows
    focus: Point  # Where the player is in `rows`, so that dialogs can keep clear.
    cell_at: Callable[[int, int], Point]

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def height(self) -> int:
        return len(self.rows)

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        canvas.put_all(left, top, self.rows)
        rect = Rect(left, top, self.width, self.height)
        canvas.regions.append(Region(rect, cell_at=lambda x, y: self.cell_at(x - left, y - top)))


class TerminalPainter(ABC):
    """Draws one kind of board in characters.

    A subclass must write `paint`. The other methods are for a board that wants another layout.
    """

    list_margin = 4  # How far past the middle a list may reach, beside its preview.

    @abstractmethod
    def paint(self, theme: Theme, camera: Camera, width: int, height: int) -> Painting:
        """Paint the board in at most `width` by `height` characters."""

    def paint_beside_hood(self, theme: Theme, camera: Camera, width: int, height: int) -> Painting:
        return self.paint(theme, camera, width, height - 2)

    def paint_preview(self, theme: Theme, width: int, height: int) -> Painting:
        """Paint the board to go beside a list."""
        return self.paint(theme, Camera(), width, height)

    def paint_thumbnail(self, theme: Theme, width: int, height: int) -> Rows:
        """Paint the board small, for a grid of many."""
        return self.paint_preview(theme, width, height).rows

    def paint_banner(self, theme: Theme, width: int, height: int) -> Painting:
        """Paint the board as the picture on a title page."""
        return self.paint(theme, Camera(), width, height)

    def draw_page(self, canvas: Canvas, theme: Theme, camera: Camera, play: Play) -> Point | None:
        """Lay out the whole page, and return where the player is; or None for the usual layout."""
        return None

    def tool_picture(self, theme: Theme, char: str) -> list[Char]:
        return []


def painter_for(board: Board) -> TerminalPainter:
    painter: TerminalPainter = resolve_name(board.terminal_painter)(board)
    return painter


def tiled(view: Rect, scale: int, tile_at: Callable[[Point], Tile], focus: Point) -> Painting:
    """Paint the cells in `view`, each as a tile of `scale` rows and twice as many columns."""
    rows = []
    for y in range(view.y, view.y + view.height):
        row = [tile_at(Point(x, y)) for x in range(view.x, view.x + view.width)]
        rows += [list(chain.from_iterable(tile[n] for tile in row)) for n in range(scale)]
    return Painting(rows, focus, lambda x, y: Point(view.x + x // (2 * scale), view.y + y // scale))


def side_by_side(panes: Sequence[Painting], columns: int, in_focus: int) -> Painting:
    """Join paintings of one size into a grid, with a blank column between neighbours."""
    across, down = panes[0].width + 1, panes[0].height
    corners = [Point(n % columns * across, n // columns * down) for n in range(len(panes))]
    canvas = Canvas(columns * across - 1, corners[-1].y + down, Style(bg="ground"))
    for pane, corner in zip(panes, corners, strict=True):
        canvas.put_all(*corner, pane.rows)

    def cell_at(x: int, y: int) -> Point:
        number = min(y // down * columns + x // across, len(panes) - 1)
        return panes[number].cell_at(x - corners[number].x, y - corners[number].y)

    corner, focus = corners[in_focus], panes[in_focus].focus
    return Painting(canvas.rows, Point(corner.x + focus.x, corner.y + focus.y), cell_at)
