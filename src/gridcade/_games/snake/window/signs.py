"""What is written over a Snake field: names, and arrows to what is out of view."""

import pygame

from gridcade._core.colours import is_light
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.things import targets
from gridcade._window.canvas import Canvas
from gridcade._window.icons import icon
from gridcade._window.sketch import XY, disc, plate, stamp
from gridcade._window.viewport import Viewport
from gridcade.snake import Snake


def draw_arrows(canvas: Canvas, view: Viewport, board: SnakeBoard) -> None:
    edge = view.shown.inflate(-canvas.px(36), -canvas.px(36))
    for cell, colour in targets(board.game, board.look):
        x, y = view.centre(*cell)
        if not view.shown.collidepoint(x, y):
            at = min(max(x, edge.left), edge.right), min(max(y, edge.top), edge.bottom)
            dx, dy = x - at[0], y - at[1]
            if abs(dx) > abs(dy):
                way = "right" if dx > 0 else "left"
            else:
                way = "down" if dy > 0 else "up"
            stamp(canvas.surface, disc(colour, canvas.px(26)), *at)
            stamp(canvas.surface, icon(way, canvas.px(16), "ground"), *at)


def draw_label(canvas: Canvas, view: Viewport, snake: Snake, head: XY, name: str) -> None:
    x, y = view.centre(*head)
    away = (view.cell / 2 + canvas.px(13)) * (1 if snake.heading.dy > 0 else -1)
    if view.shown.collidepoint(x, y):
        canvas.write(name, 18, snake.colour, True, center=(round(x), round(y + away)))


def draw_pane_name(canvas: Canvas, view: Viewport, snake: Snake) -> None:
    """At the top, between the places of the corners' arrows, and clear of the snake."""
    room = view.shown.inflate(-canvas.px(72), -canvas.px(8))
    tag = pygame.Rect(room.topleft, (canvas.px(40), canvas.px(24)))
    if tag.inflate(4 * view.cell, 4 * view.cell).collidepoint(view.centre(*snake.head)):
        tag.right = room.right
    plate(canvas.surface, snake.colour, tag, canvas.px(6))
    ink = "ink" if is_light(snake.colour) else "#ffffff"
    canvas.write(f"P{snake.number + 1}", 16, ink, True, center=tag.center)
