"""Whether a goal room can be filled, and whether the order matters."""

from gridcade.sokoban._generator.grid import Grid
from gridcade.sokoban._generator.kernel.survey import Survey
from gridcade.sokoban._generator.layout import Layout


def order_matters(grid: Grid, floor: frozenset[int], goals: frozenset[int]) -> bool:
    """Whether at least half of the goals cannot be the last to be filled."""
    free = floor - goals
    return 2 * sum(1 for goal in goals if grid.can_pull(goal, free)) <= len(goals)


def packing_order(grid: Grid, layout: Layout) -> list[int] | None:
    """An order in which boxes from the stores can fill the goals, found from the last."""
    survey = Survey(*grid, 1, 4 * len(layout.floor))
    filled, order = set(layout.goals), []
    outside = [min(layout.floor - layout.goal_room)]

    def is_supplied(goal: int) -> bool:
        """Whether a box can be pulled from it to as many store squares as there are goals."""
        floor = layout.floor - filled | {goal}
        survey.run(grid.distances(floor, [goal]), [goal], outside)
        reached = {survey.boxes_of(position)[0] for position in range(survey.count)}
        return len(reached - layout.goal_room) >= len(layout.goals)

    while filled:
        free = layout.floor - filled
        loose = (goal for goal in sorted(filled) if grid.can_pull(goal, free))
        last = next(filter(is_supplied, loose), None)
        if last is None:
            return None
        filled.remove(last)
        order.append(last)
    return order[::-1]
