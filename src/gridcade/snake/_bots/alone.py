"""How a snake with no rival and no lanes keeps alive: it never loses the way to its own tail."""

from gridcade.snake._bots.kernel.territory import Territory
from gridcade.snake._field import FOOD, GROUND
from gridcade.snake._view import View

_DEATH, _WAITING = -3_000_000, -1_000_000


def rate_alone(view: View, land: Territory, cell: int, hungry_steps: int) -> float:
    """A move is good if the tail would still be in reach after the meal that it leads to."""
    field, body = view._field, view.me._body
    foods = view._food_cells()
    ground = field.grid.copy()
    for each in body:
        ground[each] = GROUND

    def steps_to_tail(snake: list[int]) -> int | None:
        # Not by way of food, since eating would make the tail late.
        land.load(ground, [snake], [])
        for food in set(foods) - set(snake):
            land.block(food)
        land.share([], snake[:1])
        return land.steps_to(snake[-1])

    laps = hungry_steps / len(ground)
    if laps > 1.5:  # No safe way has come up, so it takes its chance.
        land.load(ground, [body], foods)
        land.share([cell], [])
        return -land.food_steps(0)
    after = [cell, *(body if cell in foods else body[:-1])]
    if cell in foods and len(after) == ground.count(GROUND) + ground.count(FOOD):
        return 0
    if (slack := steps_to_tail(after)) is None:
        return _DEATH + land.cells(0)
    if cell in foods:
        return 0
    land.load(ground, [body], foods)
    way = land.way_to_food(cell)
    if way and steps_to_tail([*way[::-1], cell, *body][: len(body) + 1]) is not None:
        return -len(way)
    # The long way round reshapes the body most. When even that goes in circles, luck decides.
    return _WAITING + (0 if laps > 0.2 else slack)
