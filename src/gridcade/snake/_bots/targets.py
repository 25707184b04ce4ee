"""Where a bot wants to go: to food, the exit, a crate's far side, or out of harm's way."""

from gridcade._core.geometry import Direction
from gridcade.snake._engine.cells import FOOD, GROUND, OBSTACLE
from gridcade.snake._engine.crates import pushes_to
from gridcade.snake._view import View


def food_cells(view: View) -> list[int]:
    """The cells of the foods and the bonus."""
    bonus = view._position.bonus_cell
    return list(map(view._field.cell, [*view.foods, bonus] if bonus else view.foods))


def targets(view: View) -> list[int]:
    field, extras = view._field, view.extras
    if extras.exit_is_open and view.rules.exit:
        return [field.cell(view.rules.exit)]
    cells = food_cells(view)
    if extras.crates:
        cells += _places_to_push_from(view)
        if extras.berry:  # It may be in a crate's way.
            cells.append(field.cell(extras.berry))
    if extras.hazards and view.rules.hazard_damage > 0:
        return _targets_among_hazards(view, cells)
    if not extras.closing:
        return cells
    if view.me.head in extras.closing:
        near = (way[field.cell(point)] for point in extras.closing for way in field.exits)
        cells = [cell for cell in near if field.grid[cell] in (GROUND, FOOD)]
    return [cell for cell in cells if field.points[cell] not in extras.closing]


def is_in_a_hazard(view: View) -> bool:
    return view.rules.hazard_damage > 0 and view._field.hazards_on(view.me._body[0]) > 0


def ground_to_trust(view: View) -> bytearray:
    """The grid, with obstacles on the cells that are about to close, and on deadly hazards."""
    field, closing = view._field, view.extras.closing
    doomed = [] if view.me.head in closing else list(map(field.cell, closing))
    for cell in map(field.cell, view.extras.hazards):
        if field.hazards_on(cell) * view.rules.hazard_damage + 1 >= (view.me.energy or 0):
            doomed.append(cell)
    if not doomed:
        return field.grid
    grid = field.grid.copy()
    for cell in doomed:
        grid[cell] = OBSTACLE
    return grid


def _targets_among_hazards(view: View, foods: list[int]) -> list[int]:
    """The food that is not too deep in the hazards, and the way out for a snake that is in them."""
    field = view._field
    clear = [cell for cell in range(field.wall) if not field.hazards_on(cell)]
    if not clear:
        return foods
    starts = [view.me.head, *(field.points[cell] for cell in clear)]
    cells = []
    for food in foods:
        depth = min(field.distance(field.points[food], start) for start in starts)
        if (depth - 1) * (view.rules.hazard_damage + 1) < (view.me.energy or 0) // 2:
            cells.append(food)
    if is_in_a_hazard(view):
        cells += [cell for cell in clear if field.grid[cell] == GROUND]
    return cells


def _places_to_push_from(view: View) -> list[int]:
    """The cells from which to push a crate nearer a goal, or the crate if the head is there."""
    field, head = view._field, view.me._body[0]
    pushes = pushes_to(field, map(field.cell, view.extras.goals))
    places = []
    for crate in map(field.cell, view.extras.crates):
        for way in Direction:
            ahead, behind = field.exits[way.index][crate], field.exits[way.opposite.index][crate]
            if ahead not in pushes or pushes[ahead] >= pushes.get(crate, 0):
                continue
            if behind == head and way in view.safe_turns:
                return [crate]
            if field.grid[behind] in (GROUND, FOOD):
                places.append(behind)
    return places
