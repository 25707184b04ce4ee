"""What is under Snake's hood: the circular queue, the grid and the events."""

import dataclasses
from collections.abc import Sequence

from gridcade._core.geometry import Point
from gridcade._core.language import tr, trn
from gridcade._ui.hood import cell_list
from gridcade._ui.view import Exhibit, Grid, Heading, QueueSlot, Redrawn, Ring, Slots, Text
from gridcade.snake import Event, Game, Snake
from gridcade.snake._facade import body_of, grid_of, points_of

_MOST_EVENTS = 3


def snake_exhibits(
    game: Game, snake: Snake, events: Sequence[Event], before: bytes
) -> tuple[Exhibit, ...]:
    """`before` is the grid as it was a step ago."""
    body, grid, points = body_of(snake), grid_of(game), points_of(game)
    width, height = game.rules.width, game.rules.height
    changed = frozenset(
        points[start + x]
        for start in range(0, width * height, width)
        if before[start : start + width] != grid[start : start + width]
        for x in range(width)
        if before[start + x] != grid[start + x]
    )
    queue = trn("Circular queue: {count} slot", "Circular queue: {count} slots", body.capacity)
    return (
        Heading(queue),
        Ring(body.capacity, body.front, body.rear, body.length),
        _slots(game, snake),
        Heading(tr("Occupancy grid")),
        Grid(grid, (width, height), snake.head, changed),
        Text(tr("1 body, 2 food, 3 obstacle, 4 portal"), "quiet"),
        Heading(tr("Events of step {number}", number=game.steps)),
        *(Text(_event(event)) for event in events[:_MOST_EVENTS]),
        *[Text("")] * (_MOST_EVENTS - len(events)),
        Redrawn(changed),
    )


def _slots(game: Game, snake: Snake) -> Slots:
    """Those at the two pointers. A slot outside the queue still holds what it last held."""
    body, points = body_of(snake), points_of(game)
    wanted = [body.front - 1, body.front, body.front + 1, body.rear - 1, body.rear, body.rear + 1]
    if body.length <= 4:
        wanted = list(range(body.front - 1, body.front + 5))
    slots = []
    for number in dict.fromkeys(each % body.capacity for each in wanted):
        pointers = "".join(
            name for name, at in (("F", body.front), ("R", body.rear)) if at == number
        )
        is_used = (number - body.front) % body.capacity < body.length
        slots.append(
            QueueSlot(number, "{},{}".format(*points[body.cells[number]]), pointers, is_used)
        )
    return Slots(tuple(slots))


def _event(event: object) -> str:
    """As it would be made in code, without its fields' names."""
    assert dataclasses.is_dataclass(event)
    values = []
    for field in dataclasses.fields(event):
        value = getattr(event, field.name)
        if isinstance(value, tuple):
            value = cell_list([value]) if isinstance(value, Point) else "..."
        values.append(str(value))
    return f"{type(event).__name__}({', '.join(values)})"
