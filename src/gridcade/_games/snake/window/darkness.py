"""The dark, with a pool of light round each head and a glint on what a player looks for."""

from collections.abc import Iterator, Sequence
from itertools import product

import pygame
from pygame import Surface

from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.things import night_colour
from gridcade._games.snake.window.thing_art import sparkle
from gridcade._window.sketch import XY, colour_of, stamp
from gridcade._window.viewport import Viewport

_SHADES = 12
# In cells: where the light starts to fade and where it ends. A lamp's are added to its sight.
_LAMP = -0.3, 0.8
_GLINT = 0.4, 0.75


class Darkness:
    def __init__(self, board: SnakeBoard) -> None:
        self._board = board
        self._veil = Surface((0, 0), pygame.SRCALPHA)

    def draw(
        self, surface: Surface, view: Viewport, heads: Sequence[XY], glints: Sequence[XY]
    ) -> None:
        rules, night = self._board.game.rules, colour_of(night_colour(self._board.look))
        if rules.sight >= rules.width + rules.height:
            return
        if self._veil.size != view.shown.size:
            self._veil = Surface(view.shown.size, pygame.SRCALPHA)
        lamp = rules.sight + _LAMP[0], rules.sight + _LAMP[1]
        pools = [(at, lamp) for head in heads for at in self._round_the_edges(head)]
        pools += [(at, _GLINT) for at in glints]
        self._veil.fill(night)
        # Drawing replaces the veil's pixels, so the dimmest rings go first and pools merge.
        for shade in reversed(range(_SHADES)):
            share = shade / _SHADES
            for at, (inner, outer) in pools:
                x, y = view.centre(*at)
                radius = (inner + (outer - inner) * share) * view.cell
                if view.shown.inflate(2 * radius, 2 * radius).collidepoint(x, y):
                    centre = x - view.shown.x, y - view.shown.y
                    pygame.draw.circle(self._veil, (*night, round(255 * share)), centre, radius)
        surface.blit(self._veil, view.shown)
        for x, y in glints:
            stamp(surface, sparkle(view.cell), *view.centre(x + 0.4, y - 0.4))

    def _round_the_edges(self, at: XY) -> Iterator[XY]:
        """Light reaches across an edge that wraps."""
        rules = self._board.game.rules
        laps = (-1, 0, 1) if rules.edge == "wrap" else (0,)
        for across, down in product(laps, laps):
            yield at[0] + across * rules.width, at[1] + down * rules.height
