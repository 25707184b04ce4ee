"""What becomes of a snake that has died or is boxed in: it leaves the field, and may come back."""

from gridcade._core.geometry import Point
from gridcade.snake._engine.cells import GROUND
from gridcade.snake._engine.position import Position, Snake
from gridcade.snake._engine.starts import Place, colour_of, free_place
from gridcade.snake._events import Cause, Event, Restarted, Vanished
from gridcade.snake._rules import hunger_limit


def vanish(position: Position, snake: Snake, events: list[Event]) -> None:
    """Take a snake off the field. It still knows its cells, and so keeps its length."""
    if snake.on_field:
        cells, grid = snake._cells(), position.field.grid
        for cell in cells:
            grid[cell] = GROUND
        snake.on_field = False
        snake._note_tail()
        events.append(Vanished(snake.number, position.field.points_of(cells)))


def just_died(position: Position) -> list[Snake]:
    """The snakes that have died, but have not been dealt with yet."""
    return [s for s in position.snakes if not s.health and s.lives and s._returns_at is None]


def has_forfeited(snake: Snake) -> bool:
    return snake.death is not None and snake.death.cause is Cause.FORFEIT


def spend_a_life(position: Position, events: list[Event]) -> None:
    for snake in just_died(position):
        snake.lives = 0 if has_forfeited(snake) else snake.lives - 1
        if snake.lives:
            snake._returns_at = position.steps
            vanish(position, snake, events)


def respawn(position: Position, events: list[Event]) -> None:
    """Bring back the dead whose time has come. One that finds no room is out for good."""
    for snake in due_back(position):
        if not bring_back(position, snake, events):
            snake.lives = 0


def due_back(position: Position) -> list[Snake]:
    steps = position.steps
    return [s for s in position.snakes if s._returns_at is not None and s._returns_at <= steps]


def bring_back(position: Position, snake: Snake, events: list[Event]) -> bool:
    """Puts a dead snake back on the field. Returns whether there was room for it."""
    snake._returns_at = None
    if place := _safest_place(position):
        snake._shed(0, GROUND)
        snake._lay(*place, waiting=True)
        snake.health, snake._fed_at = position.rules.health, position.steps
        snake.energy = hunger_limit(position.rules) or None
        events.append(Restarted(snake.number, ()))
    return place is not None


def rescue(position: Position, snake: Snake, events: list[Event]) -> None:
    """Start a boxed-in snake again near the centre. With no room there, it dies."""
    field, heading = position.field, snake.heading
    vacated = snake._shed(0, GROUND)
    centre = Point(field.width // 2, field.height // 2)
    if place := free_place(field, position.arena, centre, heading, position.rules.start_length):
        snake._lay(*place, waiting=True)
        events.append(Restarted(snake.number, field.points_of(vacated)))
    else:
        snake._lay(vacated, heading, waiting=False)
        events.append(snake._die(Cause.TRAPPED))


def _safest_place(position: Position) -> Place | None:
    """A place near the start furthest from living snakes, on their colour of the chequerboard."""
    field = position.field
    heads = [snake.head for snake in position.snakes if snake.alive]
    gaps = [min([field.distance(at, head) for head in heads] or [0]) for at, _ in position.starts]
    near, heading = position.starts[gaps.index(max(gaps))]
    colour, closing = colour_of(heads[0]) if heads else None, position.extras.closing

    def suits(head: Point) -> bool:
        return (not heads or colour_of(head) == colour) and head not in closing

    return free_place(field, position.arena, near, heading, position.rules.start_length, suits)
