"""What the "how it works" panel shows of Snake: the circular queue, the grid and the events."""

import dataclasses
from collections.abc import Sequence
from enum import Enum
from itertools import islice

from gridcade._core.geometry import Point
from gridcade._core.language import later, tr, trn
from gridcade._ui.teaching.diagrams import (
    Events,
    Exhibit,
    Heading,
    Occupancy,
    QueueSlot,
    Redrawn,
    Ring,
    Slots,
)
from gridcade._ui.view import Text
from gridcade.snake import Event, Snake
from gridcade.snake._facade import GameState, body_of, grid_of, points_of

# Legend entries for the grid values that only some games have.
_RARE_VALUES = {5: later("5 poison"), 6: later("6 crate"), 7: later("7 open exit")}


def snake_exhibits(
    game: GameState, snake: Snake, events: Sequence[Event], before: bytes
) -> tuple[Exhibit, ...]:
    """Return the panel's diagrams. `before` is the occupancy grid of one step ago."""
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
        Occupancy(grid, (width, height), snake.head, changed),
        *_legend(grid),
        Heading(tr("Events of step {number}", number=game.steps)),
        Events(tuple(map(event_text, events))),
        Redrawn(changed),
    )


def _slots(game: GameState, snake: Snake) -> Slots:
    """The queue's slots around its head and tail. An unused slot still holds its last value."""
    body, points = body_of(snake), points_of(game)

    def three_from(first: int) -> tuple[QueueSlot, ...]:
        slots = []
        for each in range(first, first + 3):
            number = each % body.capacity
            pointers = "".join(
                name for name, at in (("F", body.front), ("R", body.rear)) if at == number
            )
            is_used = (number - body.front) % body.capacity < body.length
            slots.append(QueueSlot(number, _value(points[body.cells[number]]), pointers, is_used))
        return tuple(slots)

    # Each end shows two slots in use and the one beyond them. The middle is skipped.
    skipped = max(0, body.length - 4)
    return Slots(three_from(body.front - 1), skipped, three_from(body.front + 2 + skipped))


def _legend(grid: bytearray) -> list[Text]:
    lines = [tr("1 body, 2 food, 3 obstacle, 4 portal")]
    if rare := [tr(name) for value, name in _RARE_VALUES.items() if value in grid]:
        lines.append(", ".join(rare))
    return [Text(line, "quiet") for line in lines]


def event_text(event: object) -> str:
    """Format an event as its class name followed by `field=value` pairs."""
    assert dataclasses.is_dataclass(event)
    fields = (
        f"{each.name}={_value(getattr(event, each.name))}" for each in dataclasses.fields(event)
    )
    return " ".join([type(event).__name__, *fields])


def _value(value: object) -> str:
    if isinstance(value, Point):
        return f"{value.x},{value.y}"
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, tuple | list | set | frozenset):
        # Show only the first item, as a shed skin may be hundreds of cells long.
        first = "".join(map(_value, islice(value, 1)))
        return f"[{first}...]" if len(value) > 1 else f"[{first}]"
    return str(value)
