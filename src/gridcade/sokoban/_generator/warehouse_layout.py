"""Draws a warehouse's goal room and store rooms, and checks that the goals can be filled."""

from itertools import product
from typing import NamedTuple

from gridcade._core.rng import Rng
from gridcade.sokoban._generator.grid import LevelGrid
from gridcade.sokoban._generator.survey import Survey

_STORE_SIZES = ((3, 3), (3, 4), (3, 4), (4, 4), (4, 4), (3, 5), (4, 5), (3, 6), (2, 4), (5, 5))
# The squares between a room and the next: none makes one room of the two, and one is a door.
_GAPS = (0, 0, 1, 1, 1, 1, 1, 2, 3)
_PATTERNS = ("far", "far", "side", "middle", "diamond", "rim", "corner")
_LEAST_ROOMS = 3
_TRIES = 200
_MOST_OPENINGS, _LEAST_GAIN = 3, 6


class Rectangle(NamedTuple):
    """A room or a corridor."""

    left: int
    top: int
    width: int
    height: int

    def squares(self, grid: LevelGrid) -> set[int]:
        columns = range(self.left, self.left + self.width)
        return {
            y * grid.width + x for y in range(self.top, self.top + self.height) for x in columns
        }

    def is_inside(self, grid: LevelGrid) -> bool:
        fits_across = self.left > 0 and self.left + self.width < grid.width
        return fits_across and self.top > 0 and self.top + self.height < grid.height


class Layout(NamedTuple):
    """The floor and goals of a warehouse that has no boxes yet."""

    floor: frozenset[int]
    goals: frozenset[int]
    goal_room: frozenset[int]


def draw_layout(grid: LevelGrid, area: int, goals: int, rng: Rng) -> Layout | None:
    """A random layout with about `area` squares of floor. None if the rooms did not fit."""
    goal_room = _goal_room(grid, goals, rng)
    if not goal_room.is_inside(grid):
        return None
    rooms, floor = [goal_room], goal_room.squares(grid)
    for _ in range(_TRIES):
        if len(floor) >= area and len(rooms) >= _LEAST_ROOMS:
            break
        _add_store(grid, rooms, floor, rng)
    if len(rooms) < _LEAST_ROOMS or not area <= len(floor) <= area + 12:
        return None
    for _ in range(1 + rng.below(3)):
        _add_loop(grid, floor, rng)
    for room in rooms[1:]:
        _add_pillars(grid, room, floor, rng)
    if len(grid.flood(floor, min(floor))) < len(floor):
        return None
    chosen = frozenset(_in_pattern(grid, goal_room, floor, rng)[:goals])
    for _ in range(_MOST_OPENINGS):
        if not _add_opening(grid, floor, chosen):
            break
    return Layout(frozenset(floor), chosen, frozenset(goal_room.squares(grid)))


def _goal_room(grid: LevelGrid, goals: int, rng: Rng) -> Rectangle:
    """A room from just large enough for its goals to half as large again."""
    sizes = product(range(2, 8), repeat=2)
    width, height = rng.choice([(w, h) for w, h in sizes if goals <= w * h <= goals * 3 // 2 + 2])
    left = 1 + rng.below(max(1, grid.width - 1 - width))
    return Rectangle(left, 1 + rng.below(max(1, grid.height - 1 - height)), width, height)


def _add_store(grid: LevelGrid, rooms: list[Rectangle], floor: set[int], rng: Rng) -> None:
    """Adds a store room beside a room that is there already, if it would touch no other."""
    old = rng.choice(rooms[1:] or rooms) if rng.below(4) else rooms[0]
    width, height = rng.choice(_STORE_SIZES)
    if rng.below(2):
        width, height = height, width
    gap = rng.choice(_GAPS[2:] if old == rooms[0] else _GAPS)
    # The way between them starts from this square of the old room.
    x, y = old.left + _along(old.width, rng), old.top + _along(old.height, rng)
    left, top = x - _along(width, rng), y - _along(height, rng)
    side = rng.choice(("left", "right", "top", "bottom"))
    if side == "left":
        way = Rectangle(old.left - gap, y, gap, 1)
        left = way.left - width
    elif side == "right":
        way = Rectangle(old.left + old.width, y, gap, 1)
        left = way.left + gap
    elif side == "top":
        way = Rectangle(x, old.top - gap, 1, gap)
        top = way.top - height
    else:
        way = Rectangle(x, old.top + old.height, 1, gap)
        top = way.top + gap
    new = Rectangle(left, top, width, height)
    if new.is_inside(grid):
        added = new.squares(grid) | way.squares(grid)
        if grid.around(added).isdisjoint(floor - old.squares(grid)):
            floor |= added
            rooms.append(new)


def _along(side: int, rng: Rng) -> int:
    """Picks a door's place along a side: seldom a corner, where a box cannot be turned."""
    return 1 + rng.below(side - 2) if side > 2 and rng.below(4) else rng.below(side)


def _add_loop(grid: LevelGrid, floor: set[int], rng: Rng) -> None:
    """Adds a door or short corridor that makes a loop, so the player can get behind a box."""
    inside, ways = set(grid.inside()), []
    for start, (step, aside), length in product(
        sorted(floor), ((1, grid.width), (grid.width, 1)), (1, 2, 3)
    ):
        way = {start + step * n for n in range(1, length + 1)}
        if start + step * (length + 1) in floor and way <= inside:
            flanked = {square + offset for square in way for offset in (-aside, 0, aside)}
            if flanked.isdisjoint(floor):
                ways.append(way)
    if ways:
        floor |= rng.choice(ways)


def _add_pillars(grid: LevelGrid, room: Rectangle, floor: set[int], rng: Rng) -> None:
    """Adds pillars to break up wide spaces, which make a level easy."""
    for _ in range(3):
        squares = sorted(room.squares(grid))
        wide = [square for square in squares if grid.around({square}) <= floor]
        if len(wide) > 1:
            floor.remove(rng.choice(wide))


def _add_opening(grid: LevelGrid, floor: set[int], goals: frozenset[int]) -> bool:
    """Opens the square that most adds to where boxes can come from, if it adds much."""
    live = grid.live(floor, goals)
    behind = {square + 2 * step for square in live for step in grid.steps if square + step in floor}
    walls = sorted(behind.intersection(grid.inside()) - floor)
    gains = {wall: len(grid.live(floor | {wall}, goals)) - len(live) for wall in walls}
    best = max(walls, key=gains.__getitem__, default=None)
    if best is None or gains[best] < _LEAST_GAIN:
        return False
    floor.add(best)
    return True


def _in_pattern(grid: LevelGrid, room: Rectangle, floor: set[int], rng: Rng) -> list[int]:
    """The goal room's squares, ordered so that the first ones form a random goal pattern."""
    squares, pattern = room.squares(grid), rng.choice(_PATTERNS)
    door = min(s for s in floor - squares if any(s + step in squares for step in grid.steps))
    door_y, door_x = divmod(door, grid.width)
    door_is_at_side = room.top <= door_y < room.top + room.height

    def rank(square: int) -> tuple[int, int]:
        y, x = divmod(square, grid.width)
        # In half squares, since the middle may lie between two.
        across = abs(2 * (x - room.left) + 1 - room.width)
        down = abs(2 * (y - room.top) + 1 - room.height)
        depth, offset = abs(x - door_x), abs(y - door_y)
        if not door_is_at_side:
            depth, offset = offset, depth
        return {
            "far": (-depth, -offset),
            "side": (-offset, -depth),
            "corner": (-depth - offset, -depth),
            "middle": (max(across - room.width, down - room.height), across + down),
            "diamond": (across + down, across),
            "rim": (min(room.width - across, room.height - down), -depth),
        }[pattern]

    return sorted(sorted(squares), key=rank)


def order_matters(grid: LevelGrid, floor: frozenset[int], goals: frozenset[int]) -> bool:
    """Whether at least half of the goals cannot be the last to be filled."""
    free = floor - goals
    return 2 * sum(1 for goal in goals if grid.can_pull(goal, free)) <= len(goals)


def packing_order(grid: LevelGrid, layout: Layout) -> list[int] | None:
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
