"""How a snake with no rival and no lanes keeps alive: it never loses the way to its own tail."""

from gridcade.snake._bots.territory import Territory
from gridcade.snake._engine.cells import FOOD, GROUND
from gridcade.snake._view import View

_DEATH, _WAITING = -3_000_000, -1_000_000


def rate_alone(
    view: View, territory: Territory, cell: int, foods: list[int], hungry_steps: int
) -> float:
    """A move is good if the tail would still be in reach after the meal that it leads to."""
    field, body = view._field, view.me._body
    ground = field.grid.copy()
    for each in body:
        ground[each] = GROUND

    def steps_to_tail(snake: list[int]) -> int | None:
        # Not by way of food, since eating would make the tail late.
        territory.load(ground, [snake], [])
        for food in set(foods) - set(snake):
            territory.block(food)
        territory.share([], snake[:1])
        return territory.steps_to(snake[-1])

    laps = hungry_steps / len(ground)
    if laps > 1.5:  # No safe way has come up, so it takes its chance.
        territory.load(ground, [body], foods)
        territory.share([cell], [])
        return -territory.food_steps(0)
    after = [cell, *(body if cell in foods else body[:-1])]
    if cell in foods and len(after) == ground.count(GROUND) + ground.count(FOOD):
        return 0
    if (slack := steps_to_tail(after)) is None:
        return _DEATH + territory.cells(0)
    if cell in foods:
        return 0
    territory.load(ground, [body], foods)
    way = territory.way_to_food(cell)
    if way and steps_to_tail([*way[::-1], cell, *body][: len(body) + 1]) is not None:
        return -len(way)
    # The long way round reshapes the body most. When even that goes in circles, luck decides.
    return _WAITING + (0 if laps > 0.2 else slack)
