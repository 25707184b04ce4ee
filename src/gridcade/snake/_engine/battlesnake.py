"""What chance decides in the battlesnake mode: the starts, the food and the spreading hazards.

The odds are those of Battlesnake's own engine. It counts rows from the bottom, which matters
where a side is even and has no middle.
"""

from collections.abc import Iterable

from gridcade._core.geometry import Direction, Point
from gridcade._core.rng import Rng
from gridcade.snake._engine import food
from gridcade.snake._engine.cells import GROUND
from gridcade.snake._engine.position import Field, Position
from gridcade.snake._engine.starts import bare_position, no_room
from gridcade.snake._events import Event, Placed
from gridcade.snake._rules import Rules

_LEAST_SIDE_WITH_FIXED_STARTS = 7
# On a smaller field, only so many snakes get a food each.
_ROOMY_SIDE, _MOST_FED_WHEN_CRAMPED = 11, 4


def first_position(rules: Rules, snakes: int, foods: int, rng: Rng) -> Position:
    """The start of a game. Each snake has all its segments on one cell."""
    position = bare_position(rules, snakes)
    field = position.field
    is_fixed = field.width == field.height >= _LEAST_SIDE_WITH_FIXED_STARTS
    starts = _fixed_starts(field, rng) if is_fixed else _scattered_starts(field, rng)
    if len(starts) < snakes:
        raise no_room(snakes, rules.start_length)
    for snake, start in zip(position.snakes, starts, strict=False):
        snake._lay([field.cell(start)] * rules.start_length, Direction.UP, waiting=False)
    position.starts = [(snake.head, snake.heading) for snake in position.snakes]
    position.arena = range(field.wall)
    if is_fixed:
        _put_first_foods(position, rng)
    else:
        _scatter_food(position, snakes, [], rng)
    return position


def _centre(field: Field) -> Point:
    return Point((field.width - 1) // 2, field.height // 2)


def _shuffled(points: Iterable[Point], rng: Rng) -> list[Point]:
    left = list(points)
    return [left.pop(rng.below(len(left))) for _ in range(len(left))]


def _fixed_starts(field: Field, rng: Rng) -> list[Point]:
    """One cell in from the corners and from the sides' middles. One kind fills before the other."""
    centre, ends = _centre(field), (1, field.width - 2)
    corners = _shuffled([Point(x, y) for x in ends for y in ends], rng)
    sides = _shuffled(
        [p for end in ends for p in (Point(end, centre.y), Point(centre.x, end))], rng
    )
    return corners + sides if rng.below(2) else sides + corners


def _scattered_starts(field: Field, rng: Rng) -> list[Point]:
    """Any cells of the bottom left corner's chequerboard colour, but not the centre."""
    on_the_colour = [p for p in field.points if (p.x + field.height - 1 - p.y) % 2 == 0]
    return _shuffled([point for point in on_the_colour if point != _centre(field)], rng)


def _put_first_foods(position: Position, rng: Rng) -> None:
    """One food diagonally beside each snake, on the border but in no corner, and one central."""
    field, border = position.field, (0, position.field.width - 1)
    has_room = field.width >= _ROOMY_SIDE or len(position.snakes) <= _MOST_FED_WHEN_CRAMPED
    for snake in position.snakes if has_room else ():
        diagonals = [(snake.head.x + dx, snake.head.y + dy) for dx in (-1, 1) for dy in (-1, 1)]
        cells = [field.cell((x, y)) for x, y in diagonals if (x in border) != (y in border)]
        food.put(position, [rng.choice([cell for cell in cells if field.grid[cell] == GROUND])], [])
    food.put(position, [field.cell(_centre(field))], [])


def grow_food(position: Position, events: list[Event], rng: Rng | None) -> None:
    """Tops the food up to `least_food`. If there is that much, one more may come by chance."""
    if not rng or not position.steps:
        return
    missing = position.rules.least_food - len(position.foods)
    if missing > 0:
        _scatter_food(position, missing, events, rng)
    elif 1 + rng.below(100) < position.rules.food_chance:  # As there, 15 means 14 times in 100.
        _scatter_food(position, 1, events, rng)


def _scatter_food(position: Position, count: int, events: list[Event], rng: Rng) -> None:
    """Puts food on free cells that are not beside a head. Across a wrapping edge is not beside."""
    field = position.field
    heads = [snake.head for snake in position.snakes if snake.alive]
    beside = {field.cell(head.step(way)) for head in heads for way in Direction}
    free = [cell for cell, what in enumerate(field.grid) if what == GROUND and cell not in beside]
    food.put(position, [free.pop(rng.below(len(free))) for _ in free[:count]], events)


def spread_hazards(position: Position, events: list[Event], rng: Rng | None) -> None:
    """Every `hazard_every` steps, one of the four sides of the safe area turns into hazards."""
    if not rng or not position.steps or position.steps % position.rules.hazard_every:
        return
    field, way = position.field, rng.choice(tuple(Direction))
    safe = [point for cell, point in enumerate(field.points) if not field.hazards_on(cell)]
    if safe:
        furthest = max(x * way.dx + y * way.dy for x, y in safe)
        side = tuple(point for point in safe if point.x * way.dx + point.y * way.dy == furthest)
        position.set_hazards(position.extras.hazards + side)
        events.append(Placed("hazard", side))
