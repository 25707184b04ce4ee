"""The phases of the small twists, such as poison and growing walls, and of a stage's exit."""

from gridcade._core.geometry import Direction, Point
from gridcade._core.rng import Rng
from gridcade.snake._engine import food
from gridcade.snake._engine.cells import BODY, EXIT, FOOD, GROUND, OBSTACLE, POISON
from gridcade.snake._engine.crates import take_away
from gridcade.snake._engine.position import Position, Snake
from gridcade.snake._events import (
    Ate,
    Event,
    FoodAppeared,
    FoodMoved,
    Moved,
    Placed,
    Shrank,
    Swapped,
)

_MEALS_A_BERRY = 5
_POISON_REACH = 4  # From the food, along each axis.
_LEAST_WARNING = 4  # In moves from any head to a new wall or poison.
# A field with no clearing left grows no more, and must not be searched whole at every meal.
_TRIES_A_WALL, _TRIES_A_POISON = 40, 20


def swap_ends(position: Position, events: list[Event]) -> None:
    """At each meal, turns the snake round so that its tail becomes its head."""
    for snake in [position.snakes[event.snake] for event in events if isinstance(event, Ate)]:
        if _has_a_way_out_at_the_tail(position, snake):
            body = snake._body
            body.reverse()
            snake._head = body.cells[body.rear]
            snake.heading = _heading(position, snake)
            snake._turns = ()
            # The player could not have steered yet, so nothing straight ahead may kill.
            snake.waiting = not snake.is_safe(snake.heading)
            position.calm_until = 0  # It may be boxed in.
            events.append(Swapped(snake.number))


def _has_a_way_out_at_the_tail(position: Position, snake: Snake) -> bool:
    field = position.field
    return any(field.grid[way[snake._body.tail()]] in (GROUND, FOOD) for way in field.exits)


def _heading(position: Position, snake: Snake) -> Direction:
    """The direction from the snake's neck to its head."""
    neck = snake._body.cells[snake._body.slot(1)] if len(snake) > 1 else snake._head
    ways = (way for way in Direction if position.field.exits[way.index][neck] == snake._head)
    return next(ways, snake.heading.opposite)


def shrink(position: Position, events: list[Event]) -> None:
    """Takes segments off the tail of a snake that ate a berry, which is worth no points."""
    for moved in [event for event in events if isinstance(event, Moved)]:
        if moved.head == position.extras.berry:
            snake, rules = position.snakes[moved.snake], position.rules
            keep = min(len(snake), max(rules.start_length, len(snake) - rules.shrink_by))
            position.extras = position.extras._replace(berry=None)
            vacated = position.field.points_of(snake._shed(keep, GROUND))
            events.append(Shrank(snake.number, moved.head, vacated))


def grow_a_berry(position: Position, events: list[Event], rng: Rng | None) -> None:
    if not rng or position.extras.berry:
        return
    is_due = food.is_meal_number(position, _MEALS_A_BERRY, events)
    if is_due and (cell := food.pick(position, rng)) is not None:
        position.field.grid[cell] = FOOD
        position.extras = position.extras._replace(berry=position.field.points[cell])
        events.append(Placed("berry", (position.field.points[cell],)))


def grow_a_wall(position: Position, events: list[Event], rng: Rng | None) -> None:
    """One more wall grows after every few meals."""
    if not rng or not food.is_meal_number(position, position.rules.wall_every, events):
        return
    field = position.field
    for _ in range(_TRIES_A_WALL):
        cell = rng.below(field.wall)
        if _is_a_clearing(position, cell):
            field.grid[cell] = OBSTACLE
            walls = position.extras.walls | {field.points[cell]}
            position.extras = position.extras._replace(walls=walls)
            events.append(Placed("wall", (field.points[cell],)))
            return


def move_food(position: Position, events: list[Event], rng: Rng | None) -> None:
    """Every few moves, each food takes a step of its own."""
    if not rng or position.steps % position.rules.food_moves_every:
        return
    field, foods = position.field, list(position.foods)
    new = {event.cell for event in events if isinstance(event, FoodAppeared)}
    for index, start in enumerate(foods):
        cell = field.cell(start)
        free = [way[cell] for way in field.exits if food.may_lie_on(position, way[cell])]
        if free and start not in new:
            end = rng.choice(free)
            field.grid[cell], field.grid[end] = GROUND, FOOD
            foods[index] = field.points[end]
            events.append(FoodMoved(start, field.points[end]))
    position.foods = tuple(foods)


def spread_poison(position: Position, events: list[Event], rng: Rng | None) -> None:
    """Poison grows near the food, and somewhere else after each meal."""
    if position.steps and not any(isinstance(event, Ate) for event in events):
        return
    field = position.field
    field.mark(position.extras.poisons, GROUND)
    position.extras = position.extras._replace(poisons=())
    if not rng:
        return
    baits, poisons = [*position.foods, *position.extras.goals], []
    for _ in range(position.rules.poisons if baits else 0):
        for _ in range(_TRIES_A_POISON):
            point = rng.choice(baits)
            for way in (Direction.RIGHT, Direction.DOWN):
                point = field.beside(point, way, rng.below(2 * _POISON_REACH + 1) - _POISON_REACH)
            cell = field.cell(point)
            if cell != field.wall and _is_a_clearing(position, cell):
                field.grid[cell] = POISON
                poisons.append(point)
                break
    position.extras = position.extras._replace(poisons=tuple(poisons))
    events.append(Placed("poison", tuple(poisons)))


def open_the_exit(position: Position, events: list[Event], rng: Rng | None) -> None:
    """The exit is an obstacle until the quota is eaten. Then it opens, and the food goes."""
    rules, extras = position.rules, position.extras
    if rules.exit is None or extras.exit_is_open or position.snakes[0].eaten < rules.food_to_win:
        return
    position.foods_wanted = 0
    for point in position.foods:
        food.remove(position, point, events)
    for crate, goal in zip(extras.crates, extras.goals, strict=True):
        take_away(position, crate, goal)
    position.field.grid[position.field.cell(rules.exit)] = EXIT
    position.extras = position.extras._replace(exit_is_open=True)
    events.append(Placed("exit", (Point(*rules.exit),)))


def _is_a_clearing(position: Position, cell: int) -> bool:
    """Whether something deadly on the cell would make no blind alley, and ambush no snake."""
    field = position.field
    point = field.points[cell]
    if not food.may_lie_on(position, cell) or point in position.extras.goals:
        return False
    if any(field.distance(point, s.head) < _LEAST_WARNING for s in position.snakes if s.alive):
        return False
    sides = [field.beside(point, way) for way in (Direction.LEFT, Direction.RIGHT)]
    row = [point, *sides]
    ends = [field.beside(each, way) for each in row for way in (Direction.UP, Direction.DOWN)]
    return all(field.grid[field.cell(near)] in (GROUND, BODY, FOOD) for near in (*sides, *ends))
