"""The snake of an earlier game, as a string of faint rings."""

from pygame import Surface

from gridcade._core.colours import mix
from gridcade._core.geometry import Point
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.window import thing_art
from gridcade._games.snake.window.path import glide
from gridcade._window.sketch import stamp
from gridcade._window.viewport import Viewport


class GhostBody:
    """Its steps bring no events, so it glides from where it was last seen."""

    def __init__(self, board: SnakeBoard) -> None:
        self._board = board
        self._step = board.game.steps
        self._cells: list[Point] = []
        self._before: list[Point] = []

    @property
    def is_gliding(self) -> bool:
        return bool(self._before)

    def catch_up(self) -> None:
        ghost, step = self._board.ghost, self._board.game.steps
        cells = ghost.cells if ghost is not None and ghost.on_field else []
        if step != self._step or cells != self._cells:
            has_crawled = step == self._step + 1 and cells[:1] != self._cells[:1]
            self._before = self._cells if has_crawled else []
            self._step, self._cells = step, cells

    def draw(self, surface: Surface, view: Viewport, progress: float) -> None:
        game, look = self._board.game, self._board.look
        colour = mix(look.ground_colour, look.snake_colour, 0.45)
        for n, cell in enumerate(self._cells):
            at = glide(game, self._before[n], cell, progress) if n < len(self._before) else cell
            stamp(surface, thing_art.ghost(view.cell, colour, n == 0), *view.centre(*at))
