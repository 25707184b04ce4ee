"""The still scenes on Snake's doors, and those that show what sets each original Snake apart."""

from typing import NamedTuple

from gridcade._core.geometry import Point
from gridcade._games.snake.board import SnakeBoard
from gridcade.snake import Map, Molted, Rules
from gridcade.snake._facade import load_variant, posed


class Scene(NamedTuple):
    """A small field with a snake, which is given as its tail and the moves to its head."""

    variant: str
    size: tuple[int, int]
    tail: Point
    moves: str
    food: Point


# Four of 8 by 3 cells fit side by side in a terminal.
_SCENES = {
    "snake": Scene("arcade", (9, 7), Point(1, 5), "rruuluurrrddrd", Point(7, 5)),
    "learn": Scene("fill", (9, 7), Point(3, 1), "rrrddddllllu", Point(2, 2)),
    "classic": Scene("classic", (8, 3), Point(0, 2), "rruurrd", Point(6, 1)),
    "square": Scene("square", (8, 3), Point(0, 2), "rruurrdd", Point(6, 1)),
    "wrap": Scene("wrap", (8, 3), Point(5, 2), "rurrrr", Point(4, 1)),
    "molt": Scene("molt", (8, 3), Point(0, 0), "rdrdrur", Point(5, 1)),
}


def menu_picture(name: str) -> SnakeBoard:
    scene = _SCENES[name]
    variant, (width, height) = load_variant(scene.variant), scene.size
    ground = Map(width=width, height=height)
    rules = Rules(start_length=1).replace(map=ground, edge=variant.rules.edge)
    if variant.rules.molt_length:
        rules = rules.replace(molt_length=len(scene.moves) + 2, molt_keep=variant.rules.molt_keep)
    game = posed(rules, [(scene.tail, scene.moves)], [scene.food])
    # A snake that moults eats the food in front of it, so that it has a skin to show.
    events = game.step() if rules.molt_length else []
    board = SnakeBoard(game, variant.look)
    board.skins = [event.skin for event in events if isinstance(event, Molted)]
    return board
