"""A Sokoban level, with the largest tiles that fit."""

from itertools import chain

from gridcade._app.boards import SokobanBoard
from gridcade._app.camera import Camera
from gridcade._core.geometry import Point
from gridcade._terminal.painting import Painting
from gridcade._terminal.sokoban_tiles import largest_scale, marked, tiles
from gridcade._terminal.theme import Theme


def paint_sokoban(
    board: SokobanBoard, theme: Theme, camera: Camera, width: int, height: int
) -> Painting:
    game, level = board.shown, board.shown.level
    scale = largest_scale(theme, (level.width, level.height), width, height)
    room = width // (scale * 2), height // scale
    view = camera.follow(board, board.focus, (level.width, level.height), room)
    art = tiles(theme, scale)
    rows = []
    for y in range(view.y, view.y + view.height):
        row = []
        for x in range(view.x, view.x + view.width):
            key = game.at(cell := Point(x, y))
            key = "-" if key == " " and cell not in level.floor else key
            mark = board.marks.get(cell) or board.overlay.get(cell, "")
            row.append(
                marked(theme, scale, key, mark, cell == board.cursor)
                if mark or cell == board.cursor
                else art[key]
            )
        rows += [list(chain.from_iterable(tile[n] for tile in row)) for n in range(scale)]
    focus = Point(
        (board.focus.x - view.x) * scale * 2, (board.focus.y - view.y) * scale + scale // 2
    )
    return Painting(rows, focus, lambda x, y: Point(view.x + x // (2 * scale), view.y + y // scale))
