"""Where snakes are put, at the start and after being boxed in."""

from collections.abc import Callable, Container, Iterator

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction, Point
from gridcade._core.language import tr, trn
from gridcade._core.rng import Rng
from gridcade.snake._field import BODY, GROUND, OBSTACLE, Field
from gridcade.snake._rules import Rules, start_heading

# The cells from tail to head, and the heading.
Place = tuple[list[int], Direction]


def start_places(field: Field, rules: Rules, count: int, rng: Rng) -> Iterator[Place]:
    """A place for each snake in turn. Lay each snake before asking for the next."""
    if rules.fair_starts and count > 1:
        yield from _fair_places(field, rules, count, rng)
        return
    length = rules.start_length
    marked = rules.map.starts if rules.map else ()
    for head, heading in marked[:count]:
        # A map is made for no one variant, so a snake that does not fit starts nearby.
        if cells := _line(field, head, heading, length):
            yield cells, heading
            continue
        place = free_place(field, field.region([field.cell(head)]), head, heading, length)
        if place is None:
            raise GridcadeError(
                tr(
                    "a snake of length {length} does not fit behind the map's start at {head}",
                    length=length,
                    head=tuple(head),
                )
            )
        yield place
    ground = _largest_region(field) if rules.map else range(field.wall)
    for number in range(len(marked), count):
        head, heading = _wished_start(field, rules, number, count, rng)
        # A start that a map's author did not choose must not face straight into an obstacle.
        cells = _line(field, head, heading, length, room=2 if rules.map else 0)
        if cells and cells[-1] in ground:
            yield cells, heading
        elif place := free_place(field, ground, head, heading, length):
            yield place
        else:
            raise _no_room(count, length)


def colour_of(cell: Point) -> int:
    """On a chequerboard. Each move changes it, so heads on unlike colours can never meet."""
    return (cell.x + cell.y) % 2


def _fair_places(field: Field, rules: Rules, count: int, rng: Rng) -> list[Place]:
    """All on one colour, and drawn by lot, so that no seat is better on any map."""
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
            raise _no_room(count, rules.start_length)
        for cell in place[0]:
            trial.grid[cell] = BODY
        places.append(place)
    return [places.pop(rng.below(len(places))) for _ in range(count)]


def _on_the_ring(field: Field, number: int, count: int) -> tuple[Point, Direction]:
    """Evenly round a rectangle, all going clockwise, so that none starts towards another."""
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


def _no_room(count: int, length: int) -> GridcadeError:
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
    ways = sorted(Direction, key=lambda way: way is not heading)
    for room in (4, 1):
        heads = (field.points[cell] for cell in _nearest_first(field, near) if cell in ground)
        for head in filter(suits_a_head, heads):
            for way in ways:
                if cells := _line(field, head, way, length, room):
                    return cells, way
    return None


def _nearest_first(field: Field, near: Point) -> Iterator[int]:
    """Every cell, ring by ring, so that a large field costs no more than a small one."""
    for distance in range(abs(near.x) + abs(near.y) + field.width + field.height):
        for y in range(max(0, near.y - distance), min(field.height, near.y + distance + 1)):
            across = distance - abs(y - near.y)
            for x in (near.x - across, near.x + across) if across else (near.x,):
                if 0 <= x < field.width:
                    yield y * field.width + x


def _line(
    field: Field, head: Point, heading: Direction, length: int, room: int = 0
) -> list[int] | None:
    """A straight snake's cells, if they and `room` cells ahead of them are all free."""
    cells: list[int] = []
    cell = field.cell(field.beside(head, heading, room))
    back = field.exits[heading.opposite.index]
    for _ in range(room + length):
        if field.grid[cell] != GROUND or cell in cells[:1]:
            return None
        cells.append(cell)
        cell = back[cell]
    return cells[room:][::-1]


def _wished_start(
    field: Field, rules: Rules, number: int, count: int, rng: Rng
) -> tuple[Point, Direction]:
    heading = start_heading(rules)
    if rules.start == "random":
        return field.points[field.nth_ground(rng.below(field.grid.count(GROUND)))], heading
    if count > 1:
        # In pairs, each snake the other's image under a half turn, so that no seat is better.
        x = max(field.width // 4, rules.start_length - 1)
        y = (number // 2 * 2 + 1) * field.height // (count + count % 2 + 1)
        if number % 2:
            return Point(field.width - 1 - x, field.height - 1 - y), Direction.LEFT
        return Point(x, y), Direction.RIGHT
    if rules.start != "centre":
        return Point(*rules.start), heading
    head = Point(field.width // 2, field.height // 2)
    while field.cell(head.step(heading, 1 - rules.start_length)) == field.wall:
        head = head.step(heading)
    return head, heading


def _largest_region(field: Field) -> set[int]:
    largest: set[int] = set()
    seen: set[int] = set()
    for cell, what in enumerate(field.grid):
        if cell not in seen and what < OBSTACLE:
            region = field.region([cell])
            seen |= region
            largest = max(largest, region, key=len)
    return largest
