"""Draws the overlays of a Snake field: darkness, names, and arrows to targets out of view."""

from collections.abc import Sequence
from itertools import product

from gridcade._core.colours import is_light
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.paint.pixels.item_art import sparkle
from gridcade._games.snake.paint.things import night_colour, targets
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.icons import icon
from gridcade._pixels.image import Hole, Image
from gridcade._pixels.rect import XY, Rect
from gridcade._pixels.sketch import disc, plate
from gridcade._pixels.viewport import Viewport
from gridcade.snake import Snake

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


def draw_label(canvas: Canvas, view: Viewport, snake: Snake, head: XY, name: str) -> None:
    x, y = view.centre(*head)
    away = (view.cell / 2 + canvas.px(13)) * (1 if snake.heading.dy > 0 else -1)
    if view.shown.contains(x, y):
        canvas.write(name, 18, snake.colour, True, center=(round(x), round(y + away)))


def draw_pane_name(canvas: Canvas, view: Viewport, snake: Snake) -> None:
    """Label a split-screen pane with its player, clear of the arrows and the snake's head."""
    room = view.shown.inflate(-canvas.px(72), -canvas.px(8))
    tag = Rect(room.x, room.y, canvas.px(40), canvas.px(24))
    if tag.inflate(4 * view.cell, 4 * view.cell).contains(*view.centre(*snake.head)):
        tag = tag._replace(x=room.right - tag.width)
    plate(canvas.image, snake.colour, tag, canvas.px(6))
    ink = "ink" if is_light(snake.colour) else "#ffffff"
    canvas.write(f"P{snake.number + 1}", 16, ink, True, center=tag.center)
