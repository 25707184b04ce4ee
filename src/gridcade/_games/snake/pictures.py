"""Small still scenes of Snake, for the title pages and the Twists menu."""

from gridcade._core.geometry import Point
from gridcade._games.snake.board import SnakeBoard
from gridcade.snake import Extras, Map, Rules
from gridcade.snake._facade import Look, Variant, is_exact, posed


def snake_banner(variant: Variant) -> SnakeBoard:
    if is_exact(variant.rules):
        return _head_on(variant, 15, 5, (Point(1, 4), "ruuurrdr"), (Point(11, 3), "lul"))
    return _snake(variant, 15, 5, (Point(1, 3), "rruurrrddrrur"), Point(12, 2))


def match_banner(variant: Variant) -> SnakeBoard:
    rival = (Point(16, 2), "llull") if is_exact(variant.rules) else (Point(19, 0), "llddllull")
    return _head_on(variant, 21, 3, (Point(1, 2), "rruurrdrr"), rival)


def _head_on(variant: Variant, width: int, height: int, *poses: tuple[Point, str]) -> SnakeBoard:
    """Two snakes that go for the food between them, with hazards at the ends if the rules have."""
    rules = Rules(width=width, height=height, start_length=1, edge=variant.rules.edge)
    columns = (0, width - 2, width - 1) if variant.rules.hazard_every else ()
    extras = Extras(hazards=tuple(Point(x, y) for x in columns for y in range(height)))
    food = Point(width // 2, height // 2)
    board = SnakeBoard(posed(rules, list(poses), [food], extras=extras), variant.look)
    board.colour_by_seat()
    return board


def twist_picture(twist: str, look: Look) -> SnakeBoard:
    """A scene that shows what a twist does. Dots mark the way that something is about to go."""
    rules = Rules(width=11, height=7, start_length=1, sight=2 if twist == "dark" else 0)
    extras = {
        "walls": Extras(walls=frozenset(_cells((2, 1), (7, 5), (8, 5), (9, 3), (5, 0)))),
        "poison": Extras(poisons=_cells((7, 3), (9, 2), (6, 1))),
        "shrink": Extras(berry=Point(6, 3)),
        "crates": Extras(crates=_cells((6, 3)), goals=_cells((9, 3))),
        "no-dying": Extras(walls=frozenset(_cells((6, 3), (6, 4), (7, 3), (7, 4)))),
        "lives": Extras(walls=frozenset(_cells((10, 4), (10, 5), (10, 6)))),
    }.get(twist)
    dots = {
        "moving": _cells((9, 1), (9, 2), (9, 3), (8, 3), (8, 4)),
        "swap": _cells((1, 6), (2, 6), (3, 6), (4, 6)),
        "crates": _cells((7, 3), (8, 3)),
        "no-dying": _cells((5, 2), (5, 1), (6, 1), (7, 1)),
    }.get(twist, ())
    poses = {"swap": (Point(5, 3), "lllldd"), "shrink": (Point(3, 3), "rr")}
    pose = poses.get(twist, (Point(1, 5), "uurrr" if twist == "dark" else "uurrrr"))
    game = posed(rules, [pose], [] if twist == "crates" else [Point(8, 1)], extras=extras)
    if twist == "dark":
        game.step()  # A picture of a game that has not begun is never dark.
    board = SnakeBoard(game, look)
    board.plan = lambda: dots
    # A faint snake is the length that a berry takes off, or the life that was lost.
    if faint := {"shrink": (Point(1, 6), "uuurr"), "lives": (Point(6, 6), "urrr")}.get(twist):
        board.ghost = posed(rules, [faint], []).snake
    if twist == "lives":
        board.labels = {0: "x3"}
    return board


def _cells(*cells: tuple[int, int]) -> tuple[Point, ...]:
    return tuple(Point(*cell) for cell in cells)


def _snake(
    variant: Variant, width: int, height: int, pose: tuple[Point, str], food: Point
) -> SnakeBoard:
    right, bottom = width - 1, height - 1
    rocks = [Point(0, 0), Point(1, 0), Point(right, bottom), Point(right, bottom - 1)]
    obstacles = frozenset(rocks if variant.rules.map else ())
    ground = Map(width=width, height=height, obstacles=obstacles)
    rules = Rules(start_length=1).replace(map=ground, edge=variant.rules.edge)
    return SnakeBoard(posed(rules, [pose], [food]), variant.look)
