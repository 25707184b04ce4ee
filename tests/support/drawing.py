"""Snake games as drawings.

O is a head, and each of ^ > v < is a segment that points to the one before it.
* is food, $ a bonus, # an obstacle, % skin and . ground.
"""

from gridcade import Direction, Point
from gridcade.snake import Map, load_rules
from gridcade.snake._engine.cells import FOOD, GROUND
from gridcade.snake._game import posed

ARROWS = {"^": Direction.UP, ">": Direction.RIGHT, "v": Direction.DOWN, "<": Direction.LEFT}
U, R, D, L = Direction


def game_from(variant, drawing, **changes):
    rows = drawing.split()
    width, height = len(rows[0]), len(rows)
    cells = {Point(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row)}

    def after(cell):
        x, y = cell.step(ARROWS[cells[cell]])
        return Point(x % width, y % height)

    segments = [cell for cell, char in cells.items() if char in ARROWS]
    followed = set(map(after, segments))
    snakes = []
    for tail in (c for c, char in cells.items() if char in "O^>v<" and c not in followed):
        moves, cell = "", tail
        while cells[cell] != "O":
            moves += ARROWS[cells[cell]].value[0]
            cell = after(cell)
        snakes.append((tail, moves))
    walls = frozenset(cell for cell, char in cells.items() if char == "#")
    ground = Map(width=width, height=height, obstacles=walls) if walls else None
    options = {"width": width, "height": height, "map": ground, "start_length": 1, **changes}
    if len(snakes) > 1:
        options.setdefault("mode", "survival")  # The dead stay in the picture.
    foods = [cell for cell, char in cells.items() if char == "*"]
    return posed(load_rules(variant).replace(**options), snakes, foods)


def move_food(game, *points):
    """Take all the food off the field, and put some on `points`."""
    game._field.mark(game.foods, GROUND)
    game._field.mark(points, FOOD)
    game._position.foods = points


def draw(game, food=True):
    rules = game.rules
    marks = dict.fromkeys(rules.map.obstacles if rules.map else (), "#")
    marks |= dict.fromkeys(game.skin, "%")
    if food:
        marks |= dict.fromkeys(game.foods, "*")
        marks |= {game.bonus.cell: "$"} if game.bonus else {}
    for snake in (snake for snake in game.snakes if snake.on_field):
        marks[snake.head] = "O"
        for before, cell in zip(snake.cells, snake.cells[1:], strict=False):
            ways = (a for a, way in ARROWS.items() if game.beside(cell, way) == before)
            marks[cell] = next(ways, "+")
    return [
        "".join(marks.get((x, y), ".") for x in range(rules.width)) for y in range(rules.height)
    ]


def check(variant, turns, pictures, **changes):
    """Play `turns` (u, r, d, l, or - for none) from the left picture and expect the right one."""
    before, after = zip(*(line.split() for line in pictures.strip().splitlines()), strict=True)
    game = game_from(variant, " ".join(before), **changes)
    for letter in turns:
        if letter != "-":
            game.snake.turn(next(way for way in Direction if way.value[0] == letter))
        game.step()
    assert draw(game, food=any("*" in row for row in after)) == list(after)
    return game


def towards(game, goal):
    """The first turn of a shortest safe way to `goal`, or any safe turn, or None."""
    snake = game.snake
    ways = [way for way in Direction if snake.is_safe(way)]
    ways = [way for way in ways if snake.waiting or way is not snake.heading.opposite]
    # By the cells' numbers, because several tests spend most of their time here.
    field = game._field
    queue = [(field.cell(game.beside(snake.head, way)), way) for way in ways]
    seen = {cell for cell, _ in queue}
    for cell, first in queue:
        if field.points[cell] == goal:
            return first
        for exits in field.exits:
            near = exits[cell]
            if near not in seen and field.grid[near] in (GROUND, FOOD):
                seen.add(near)
                queue.append((near, first))
    return next(iter(ways), None)
