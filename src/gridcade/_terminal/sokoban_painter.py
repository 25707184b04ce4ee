"""A Sokoban level, with the largest tiles that fit."""

from gridcade._app.boards import SokobanBoard
from gridcade._app.camera import Camera
from gridcade._core.geometry import Point
from gridcade._terminal.painting import Painting, tiled
from gridcade._terminal.sokoban_tiles import Tile, largest_scale, marked, tiles
from gridcade._terminal.theme import Theme


def paint_sokoban(
    board: SokobanBoard, theme: Theme, camera: Camera, width: int, height: int
) -> Painting:
    game, level = board.shown, board.shown.level
    scale = largest_scale(theme, (level.width, level.height), width, height)
    room = width // (scale * 2), height // scale
    view = camera.follow(board, board.focus, (level.width, level.height), room)
    art = tiles(theme, scale)

    def tile_at(cell: Point) -> Tile:
        key = game.at(cell)
        key = "-" if key == " " and cell not in level.floor else key
        mark = board.marks.get(cell) or board.overlay.get(cell, "")
        if mark or cell == board.cursor:
            return marked(theme, scale, key, mark, cell == board.cursor)
        return art[key]

    focus = Point(
        (board.focus.x - view.x) * scale * 2, (board.focus.y - view.y) * scale + scale // 2
    )
    return tiled(view, scale, tile_at, focus)
