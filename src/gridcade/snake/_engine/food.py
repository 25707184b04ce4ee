"""Where food and the bonus fruit are put on the field, and when they are taken off it."""

from collections.abc import Iterable

from gridcade._core.geometry import Point
from gridcade._core.rng import Rng
from gridcade.snake._engine.cells import FOOD, GROUND, OBSTACLE
from gridcade.snake._engine.position import Field, Position
from gridcade.snake._events import Ate, BonusAppeared, Event, FoodAppeared, FoodVanished


def put(position: Position, cells: Iterable[int], events: list[Event]) -> None:
    """Put out a food on each of the cells, however many are out."""
    grid, points, foods = position.field.grid, position.field.points, list(position.foods)
    for cell in cells:
        grid[cell] = FOOD
        foods.append(points[cell])
        events.append(FoodAppeared(points[cell]))
    position.foods = tuple(foods)


def remove(position: Position, point: Point, events: list[Event]) -> None:
    """Take away a food, or the bonus, uneaten."""
    if point == position.bonus_cell:
        position.bonus_cell = None
    position.foods = tuple(food for food in position.foods if food != point)
    position.field.mark([point], GROUND)
    events.append(FoodVanished(point))


def restock(position: Position, events: list[Event], rng: Rng) -> None:
    """Replace the food that has gone, and put out a bonus if a meal has earned one."""
    rules, field = position.rules, position.field
    wanted = 0 if rules.crates else position.foods_wanted
    while len(position.foods) < wanted and (cell := pick(position, rng)) is not None:
        put(position, [cell], events)
    is_due = rules.bonus_every and is_meal_number(position, rules.bonus_every, events)
    if is_due and not position.bonus_cell and (cell := pick(position, rng)) is not None:
        field.grid[cell] = FOOD
        position.bonus_cell, position.bonus_moves_left = field.points[cell], rules.bonus_moves
        events.append(BonusAppeared(field.points[cell]))


def is_meal_number(position: Position, every: int, events: list[Event]) -> bool:
    """Whether a meal among this step's `events` took the count to a multiple of `every`."""
    new = sum(1 for event in events if isinstance(event, Ate) and not event.bonus)
    return position.meals // every > (position.meals - new) // every


def survey(position: Position, events: list[Event]) -> None:
    """Find where food may go, and take away any that is out of reach or up a blind alley."""
    field = position.field
    heads = [snake._head for snake in position.snakes if snake.alive]
    if not heads or field.grid.index(OBSTACLE) == field.wall:  # The field has no obstacle.
        return
    reachable = field.region(heads)
    position.food_places = best = _without_dead_ends(field, reachable) or reachable
    position.food_choices = sorted(best), sorted(reachable)
    for point in position.foods:
        if field.cell(point) not in best:
            remove(position, point, events)


def may_lie_on(position: Position, cell: int) -> bool:
    """Whether the cell is free, in reach and up no blind alley."""
    places = position.food_places
    return position.field.grid[cell] == GROUND and (places is None or cell in places)


def pick(position: Position, rng: Rng) -> int | None:
    """Choose a free cell in one draw. Guessing until one is free would stall on a full field."""
    grid = position.field.grid
    if not position.food_choices:
        count = grid.count(GROUND)
        return nth_ground(position.field, rng.below(count)) if count else None
    for cells in position.food_choices:
        if free := [cell for cell in cells if grid[cell] == GROUND]:
            return rng.choice(free)
    return None


def nth_ground(field: Field, n: int) -> int:
    """The free cell with `n` free cells before it, found by binary search."""
    grid, low, high = field.grid, 0, field.wall
    while high - low > 1:
        middle = (low + high) // 2
        before = grid.count(GROUND, low, middle)
        if n < before:
            high = middle
        else:
            low, n = middle, n - before
    return low


def _without_dead_ends(field: Field, region: set[int]) -> set[int]:
    """`region` less its blind alleys, where eating would cost a crash."""
    left = set(region)
    stack = list(region)
    while stack:
        cell = stack.pop()
        if cell in left:
            exits = [way[cell] for way in field.exits if way[cell] in left]
            if len(exits) < 2:
                left.remove(cell)
                stack += exits
    return left
