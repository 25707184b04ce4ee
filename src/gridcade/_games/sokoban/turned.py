"""A Sokoban game as it is shown: turned or mirrored, with the game itself left as it is."""

from gridcade._core.geometry import Direction, Point, way_between
from gridcade.sokoban import Game
from gridcade.sokoban._facade import Orientation


class Turned:
    """A game as it is shown, rotated or mirrored. The game itself stays as it is."""

    def __init__(self, game: Game, turn: Orientation) -> None:
        self.turn = turn
        self._game = game
        self._is_plain = turn == Orientation()
        self.level = game.level if self._is_plain else turn.level(game.level)
        self._boxes: tuple[frozenset[Point], frozenset[Point]] = frozenset(), frozenset()

    @property
    def player(self) -> Point:
        return self.shown(self._game.player)

    @property
    def boxes(self) -> frozenset[Point]:
        boxes = self._game.boxes
        if not self._is_plain and boxes != self._boxes[0]:
            self._boxes = boxes, frozenset(map(self.shown, boxes))
        return boxes if self._is_plain else self._boxes[1]

    def at(self, cell: Point) -> str:
        return self._game.at(cell if self._is_plain else self.real(cell))

    def shown(self, cell: Point) -> Point:
        return self.turn.point(cell, self._game.level)

    def real(self, cell: Point) -> Point:
        return self.turn.back(cell, self._game.level)

    def real_way(self, way: Direction) -> Direction:
        return way_between(self.real(Point(0, 0)), self.real(Point(0, 0).step(way)))
