"""Small still scenes of Snake, for the home screen's cards and the title pages."""

from gridcade._core.geometry import Point
from gridcade._games.snake.board import SnakeBoard
from gridcade.snake import Map, Rules
from gridcade.snake._facade import Variant, load_variant, posed


def snake_banner(variant: Variant) -> SnakeBoard:
    return _snake(variant, 15, 5, (Point(1, 3), "rruurrrddrrur"), Point(12, 2))


def match_banner(variant: Variant) -> SnakeBoard:
    rules = Rules(width=21, height=3, start_length=1, edge=variant.rules.edge)
    snakes = [(Point(1, 2), "rruurrdrr"), (Point(19, 0), "llddllull")]
    board = SnakeBoard(posed(rules, snakes, [Point(10, 1)]), variant.look)
    board.colour_by_seat()
    return board


def home_card(entry_id: str) -> SnakeBoard:
    """The picture of a home screen entry: "stages", "daily", or a variant's name."""
    if entry_id == "stages":
        return _campaign_card()
    if entry_id == "daily":
        return _snake(load_variant("arcade"), 9, 5, (Point(1, 1), "ddrrruur"), Point(7, 1))
    return _snake(load_variant(entry_id), 9, 5, (Point(1, 3), "rruurrrd"), Point(6, 4))


def _campaign_card() -> SnakeBoard:
    rocks = frozenset(Point(6, y) for y in (0, 1, 3, 4))
    ground = Map(width=9, height=5, obstacles=rocks)
    rules = Rules(start_length=1).replace(map=ground, exit=(8, 2), food_to_win=1)
    game = posed(rules, [(Point(1, 1), "ddrrurr")], [Point(4, 0)])
    return SnakeBoard(game, load_variant("arcade").look)


def _snake(
    variant: Variant, width: int, height: int, pose: tuple[Point, str], food: Point
) -> SnakeBoard:
    right, bottom = width - 1, height - 1
    rocks = [Point(0, 0), Point(1, 0), Point(right, bottom), Point(right, bottom - 1)]
    obstacles = frozenset(rocks if variant.rules.map else ())
    ground = Map(width=width, height=height, obstacles=obstacles)
    rules = Rules(start_length=1).replace(map=ground, edge=variant.rules.edge)
    return SnakeBoard(posed(rules, [pose], [food]), variant.look)
