"""Setting up a position: the bare field, and where snakes are put at the start and later."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import groupby

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction, Point
from gridcade._core.language import tr, trn
from gridcade._core.options import check_whole
from gridcade._core.rng import Rng
from gridcade.snake._engine import food
from gridcade.snake._engine.cells import BODY, COLOURS, GROUND, OBSTACLE, PORTAL, cell_tables
from gridcade.snake._engine.position import Field, Position, Snake
from gridcade.snake._events import Outcome
from gridcade.snake._rules import (
    Rules,
    adjusted_rules,
    hunger_limit,
    start_heading,
    tails_move_first,
)

_WAYS = tuple(Direction)
# The cells from tail to head, and the heading.
Place = tuple[list[int], Direction]


def bare_position(rules: Rules, snakes: int) -> Position:
    """A position with only the map's walls and portals. Its snakes are yet to be laid."""
    width, height, wraps = rules.width, rules.height, rules.edge == "wrap"
    portals = rules.map.portals if rules.map else ()
    grid = bytearray(width * height) + bytes([OBSTACLE])
    field = Field(width, height, wraps, grid, *cell_tables(width, height, wraps, portals))
    field.mark(rules.map.obstacles if rules.map else (), OBSTACLE)
    field.mark([end for pair in portals for end in pair], PORTAL)
    field.leaving = [-1] * snakes if tails_move_first(rules) else None
    unlaid = tuple(Snake(number, field, rules, len(grid)) for number in range(snakes))
    for snake in unlaid:
        snake.energy = hunger_limit(rules) or None
    return Position(rules, field, unlaid)


def position_of(
    rules: Rules,
    bodies: Sequence[Sequence[tuple[int, int]]],
    energies: Sequence[int | None],
    foods: Iterable[tuple[int, int]] = (),
    hazards: Iterable[tuple[int, int]] = (),
    steps: int = 0,
) -> Position:
    """A position in the middle of a game. Each body goes from head to tail, and may repeat a cell.

    A snake heads away from its neck. One whose energy is None is dead, and off the field. Food
    that is under a snake is left out.
    """
    if not 1 <= len(bodies) <= len(COLOURS):
        raise GridcadeError(f"a position has 1 to {len(COLOURS)} snakes, not {len(bodies)}")
    position = bare_position(adjusted_rules(rules, len(bodies)), len(bodies))
    field = position.field
    for snake, body, energy in zip(position.snakes, bodies, energies, strict=True):
        cells = cells_inside(field, body)
        unstacked = [cell for cell, _ in groupby(cells)]
        if not cells:
            raise GridcadeError(f"snake {snake.number} has no body")
        if energy is None:
            snake._body.fill(cells)
            snake._head, snake.health, snake.energy, snake.lives = cells[0], 0, 0, 0
            snake.on_field = False
            continue
        if len(set(unstacked)) < len(unstacked) or any(field.grid[cell] for cell in cells):
            raise GridcadeError(f"snake {snake.number} crosses itself or lies on something else")
        neck = unstacked[:2][-1]
        ways = (way for way in _WAYS if field.exits[way.index][neck] == cells[0])
        snake._lay(cells[::-1], next(ways, start_heading(rules)), waiting=False)
        if snake.energy is not None:
            check_whole("energy", energy, 0, hunger_limit(rules))
            snake.energy, snake._fed_at = energy, steps - (hunger_limit(rules) - energy)
    loose = dict.fromkeys(cells_inside(field, foods))
    food.put(position, [cell for cell in loose if field.grid[cell] == GROUND], [])
    position.set_hazards(field.points_of(cells_inside(field, hazards)))
    position.starts = [(snake.head, snake.heading) for snake in position.snakes]
    position.steps, position.arena = steps, range(field.wall)
    if (living := sum(snake.alive for snake in position.snakes)) < min(2, len(bodies)):
        position.outcome = Outcome.OUTLIVED if living else Outcome.CRASHED
    return position


def cells_inside(field: Field, points: Iterable[tuple[int, int]]) -> list[int]:
    cells = [field.cell(point) for point in points]
    if field.wall in cells:
        raise GridcadeError(f"a cell is outside the {field.width}x{field.height} field")
    return cells


def first_position(rules: Rules, snakes: int, foods: int, rng: Rng) -> Position:
    """The start of a game, with its snakes and its food, but nothing yet that twists add."""
    position = bare_position(rules, snakes)
    field = position.field
    field.mark([Point(*rules.exit)] if rules.exit else (), OBSTACLE)
    is_alone = snakes == 1
    places = (
        [_lone_place(field, rules, rng)] if is_alone else _fair_places(field, rules, snakes, rng)
    )
    for snake, place in zip(position.snakes, places, strict=True):
        snake._lay(*place, waiting=rules.heading == "any" and is_alone)
    position.starts = [(snake.head, snake.heading) for snake in position.snakes]
    heads = [snake._head for snake in position.snakes]
    position.arena = field.region(heads) if rules.map else range(field.wall)
    position.foods_wanted = foods
    for point in rules.map.foods[:foods] if rules.map and not rules.crates else ():
        if field.grid[field.cell(point)] == GROUND:
            food.put(position, [field.cell(point)], [])
    food.survey(position, [])
    food.restock(position, [], rng)
    return position


def _lone_place(field: Field, rules: Rules, rng: Rng) -> Place:
    length = rules.start_length
    if rules.map and rules.map.starts:
        return _marked_place(field, *rules.map.starts[0], length)
    ground = _largest_region(field) if rules.map else range(field.wall)
    head, heading = _wished_head(field, rules, rng), start_heading(rules)
    # A start that a map's author did not choose must not face straight into an obstacle.
    cells = field.free_line(head, heading, length, room=2 if rules.map else 0)
    if cells and cells[-1] in ground:
        return cells, heading
    if place := free_place(field, ground, head, heading, length):
        return place
    raise no_room(1, length)


def _marked_place(field: Field, head: Point, heading: Direction, length: int) -> Place:
    """Where to lay a snake for a map's marked start, or nearby if it does not fit there."""
    if cells := field.free_line(head, heading, length, room=0):
        return cells, heading
    if place := free_place(field, field.region([field.cell(head)]), head, heading, length):
        return place
    cause = tr("a snake of length {length} does not fit behind the map's start at {head}")
    raise GridcadeError(cause.format(length=length, head=tuple(head)))


def colour_of(cell: Point) -> int:
    """The cell's chequerboard colour. Heads on unlike colours can never meet."""
    return (cell.x + cell.y) % 2


def _fair_places(field: Field, rules: Rules, count: int, rng: Rng) -> list[Place]:
    """Starting places on one chequerboard colour, dealt at random so that no seat is better."""
    marked = rules.map.starts if rules.map else ()
    # From opposite ends of the map in turn.
    wishes = [marked[-1 - n // 2 if n % 2 else n // 2] for n in range(min(count, len(marked)))]
    ground = field.region(field.cell(head) for head, _ in wishes) or _largest_region(field)
    wishes += [_on_the_ring(field, number, count) for number in range(len(wishes), count)]
    colour, trial, places = colour_of(wishes[0][0]), field.copy(), []

    def is_on_the_colour(head: Point) -> bool:
        return colour_of(head) == colour

    for head, heading in wishes:
        # Only a field too cramped for one colour falls back on both.
        place = free_place(trial, ground, head, heading, rules.start_length, is_on_the_colour)
        place = place or free_place(trial, ground, head, heading, rules.start_length)
        if place is None:
            raise no_room(count, rules.start_length)
        for cell in place[0]:
            trial.grid[cell] = BODY
        places.append(place)
    return [places.pop(rng.below(len(places))) for _ in range(count)]


def _on_the_ring(field: Field, number: int, count: int) -> tuple[Point, Direction]:
    """One of `count` starts spaced round a rectangle. All go clockwise, so none faces another."""
    left, top = field.width // 5, field.height // 5
    across, down = field.width - 1 - 2 * left, field.height - 1 - 2 * top
    along = (across // 2 + number * 2 * (across + down) // count) % (2 * (across + down))
    corner = Point(left, top)
    for way in (Direction.RIGHT, Direction.DOWN, Direction.LEFT):
        side = across if way.dx else down
        if along < side:
            return corner.step(way, along), way
        corner, along = corner.step(way, side), along - side
    return corner.step(Direction.UP, along), Direction.UP


def no_room(count: int, length: int) -> GridcadeError:
    return GridcadeError(
        trn(
            "the field has no room for a snake of length {length}",
            "the field has no room for {count} snakes of length {length}",
            count,
            length=length,
        )
    )


def free_place(
    field: Field,
    ground: Container[int],
    near: Point,
    heading: Direction,
    length: int,
    suits_a_head: Callable[[Point], bool] = lambda head: True,
) -> Place | None:
    """The straight stretch of free `ground` closest to `near`, with room ahead if possible."""
    ways = [heading, *[way for way in _WAYS if way is not heading]]
    for room in (4, 1):
        for cell in _nearest_first(field, near):
            if cell in ground and suits_a_head(head := field.points[cell]):
                for way in ways:
                    if cells := field.free_line(head, way, length, room):
                        return cells, way
    return None


def _nearest_first(field: Field, near: Point) -> Iterator[int]:
    """Yields every cell, in rings around `near`, so a search can stop early on a large field."""
    width, height = field.width, field.height
    for distance in range(abs(near.x) + abs(near.y) + width + height):
        for y in range(max(0, near.y - distance), min(height, near.y + distance + 1)):
            across = distance - abs(y - near.y)
            for x in (near.x - across, near.x + across) if across else (near.x,):
                if 0 <= x < width:
                    yield y * width + x


def _wished_head(field: Field, rules: Rules, rng: Rng) -> Point:
    if rules.start == "random":
        return field.points[food.nth_ground(field, rng.below(field.grid.count(GROUND)))]
    if rules.start != "centre":
        return Point(*rules.start)
    head, heading = Point(field.width // 2, field.height // 2), start_heading(rules)
    while field.cell(head.step(heading, 1 - rules.start_length)) == field.wall:
        head = head.step(heading)
    return head


def _largest_region(field: Field) -> set[int]:
    largest: set[int] = set()
    seen: set[int] = set()
    for cell, what in enumerate(field.grid):
        if cell not in seen and what < OBSTACLE:
            region = field.region([cell])
            seen |= region
            largest = max(largest, region, key=len)
    return largest
