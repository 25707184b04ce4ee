"""Draws the overlays of a Snake field: darkness, names, and arrows to targets out of view."""

import math
from collections.abc import Sequence
from itertools import product

from gridcade._core.colours import is_light
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.paint.labels import placed_labels
from gridcade._games.snake.paint.pixels.item_art import sparkle
from gridcade._games.snake.paint.things import night_colour, targets
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.icons import icon
from gridcade._pixels.image import Hole, Image
from gridcade._pixels.rect import XY, Rect
from gridcade._pixels.sketch import disc, plate
from gridcade._pixels.viewport import Viewport
from gridcade.snake import Snake

PANE_NAME = 22  # The height of the tag above a split-screen pane.
_LABEL = 17  # The size of a label's text.
_SHADES = 12
# The radii, in cells, at which a light starts to fade and ends. `rules.sight` is added to _LAMP.
_LAMP = -0.3, 0.8
_GLINT = 0.4, 0.75


def draw_darkness(
    image: Image, view: Viewport, board: SnakeBoard, heads: Sequence[XY], glints: Sequence[XY]
) -> None:
    """Darken the field, but for a pool of light round each head and a glint on items like food."""
    rules, shown = board.game.rules, view.shown
    if rules.sight >= rules.width + rules.height:
        return
    lamp = rules.sight + _LAMP[0], rules.sight + _LAMP[1]
    laps = (-1, 0, 1) if rules.edge == "wrap" else (0,)  # Light reaches across an edge that wraps.
    pools = [
        (view.centre(x + across * rules.width, y + down * rules.height), lamp)
        for (x, y), across, down in product(heads, laps, laps)
    ]
    pools += [(view.centre(*at), _GLINT) for at in glints]
    holes: list[Hole] = []
    # A hole replaces those before it, so the dimmest rings go first and lights merge.
    for shade in reversed(range(_SHADES)):
        share = shade / _SHADES
        for (x, y), (inner, outer) in pools:
            radius = (inner + (outer - inner) * share) * view.cell
            x, y = x - shown.x, y - shown.y
            if -radius <= x < shown.width + radius and -radius <= y < shown.height + radius:
                holes.append(((x, y), radius, round(255 * share)))
    image.veil(night_colour(board.look), shown, holes)
    for x, y in glints:
        image.stamp(sparkle(view.cell), *view.centre(x + 0.4, y - 0.4))


def draw_arrows(canvas: Canvas, view: Viewport, board: SnakeBoard) -> None:
    edge = view.shown.inflate(-canvas.px(36), -canvas.px(36))
    for cell, colour in targets(board.game, board.look):
        x, y = view.centre(*cell)
        if not view.shown.contains(x, y):
            at = min(max(x, edge.x), edge.right), min(max(y, edge.y), edge.bottom)
            dx, dy = x - at[0], y - at[1]
            if abs(dx) > abs(dy):
                way = "right" if dx > 0 else "left"
            else:
                way = "down" if dy > 0 else "up"
            canvas.image.stamp(disc(colour, canvas.px(26)), *at)
            canvas.image.stamp(icon(way, canvas.px(16), "ground"), *at)


def draw_labels(canvas: Canvas, view: Viewport, board: SnakeBoard) -> None:
    """Write the names of snakes, and of the exit, on empty cells near them."""
    shown, side = view.shown, view.cell
    # Only the cells that show whole.
    left, top = view.cell_at(shown.x + side - 1, shown.y + side - 1)
    right, bottom = view.cell_at(shown.right, shown.bottom)

    def size_of(text: str) -> tuple[int, int]:
        width = canvas.measure(text, _LABEL, True)
        return math.ceil(width / side), math.ceil(canvas.px(_LABEL * 1.4) / side)

    for label, cells in placed_labels(board, Rect(left, top, right - left, bottom - top), size_of):
        x, y = view.centre(cells.x + (cells.width - 1) / 2, cells.y + (cells.height - 1) / 2)
        canvas.write(label.text, _LABEL, label.colour, True, center=(int(x), int(y)))


def draw_pane_name(canvas: Canvas, view: Viewport, snake: Snake, frame: int) -> None:
    """Label a split-screen pane with its player, above its `frame`."""
    height = canvas.px(PANE_NAME)
    tag = Rect(view.shown.x, view.shown.y - frame - height, canvas.px(40), height)
    plate(canvas.image, snake.colour, tag, canvas.px(6))
    ink = "ink" if is_light(snake.colour) else "#ffffff"
    canvas.write(f"P{snake.number + 1}", 15, ink, True, center=tag.center)
