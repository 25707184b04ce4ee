"""A Sokoban level, with the largest tiles that fit."""

from itertools import chain

from gridcade._app.boards import SokobanBoard
from gridcade._core.geometry import Point
from gridcade._terminal.camera import Camera
from gridcade._terminal.painting import Painting
from gridcade._terminal.sokoban_tiles import scales, tiles
from gridcade._terminal.theme import Theme


def paint_sokoban(
    board: SokobanBoard, theme: Theme, camera: Camera, width: int, height: int
) -> Painting:
    game, level = board.game, board.game.level
    fitting = (
        s for s in scales(theme) if level.width * s * 2 <= width and level.height * s <= height
    )
    scale = next(fitting, 1)
    room = width // (scale * 2), height // scale
    view = camera.follow(board, board.focus, (level.width, level.height), room)
    art = tiles(theme, scale)
    rows = []
    for y in range(view.y, view.y + view.height):
        keys = []
        for x in range(view.x, view.x + view.width):
            key = game.at(cell := Point(x, y))
            keys.append("-" if key == " " and cell not in level.floor else key)
        rows += [list(chain.from_iterable(art[key][n] for key in keys)) for n in range(scale)]
    focus = Point(
        (game.player.x - view.x) * scale * 2, (game.player.y - view.y) * scale + scale // 2
    )
    return Painting(rows, focus, lambda x, y: Point(view.x + x // (2 * scale), view.y + y // scale))
