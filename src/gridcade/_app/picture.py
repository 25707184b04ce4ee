"""Small posed games that show what each game looks like."""

from gridcade._app.boards import SnakeBoard
from gridcade._core.geometry import Point
from gridcade.snake import Map, Rules
from gridcade.snake._pose import posed
from gridcade.snake._variant import Variant

_ROCKS = frozenset({Point(0, 0), Point(1, 0), Point(13, 4), Point(14, 4), Point(14, 3)})


def snake_picture(variant: Variant) -> SnakeBoard:
    ground = Map(width=15, height=5, obstacles=_ROCKS if variant.rules.map else frozenset())
    rules = Rules(start_length=1).replace(map=ground, edge=variant.rules.edge)
    game = posed(rules, [(Point(1, 3), "rruurrrddrrur")], foods=[Point(12, 2)])
    return SnakeBoard(game, variant.look)
