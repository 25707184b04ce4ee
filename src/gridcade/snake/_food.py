"""Food and the bonus fruit: where they appear and when they go."""

from typing import NamedTuple

from gridcade._core.geometry import Point
from gridcade._core.rng import Rng
from gridcade.snake._events import Ate, BonusAppeared, Event, FoodAppeared, FoodVanished
from gridcade.snake._field import FOOD, GROUND, OBSTACLE, Field
from gridcade.snake._rules import Rules


class Bonus(NamedTuple):
    cell: Point
    moves_left: int


class FoodSupply:
    def __init__(self, field: Field, rules: Rules, rng: Rng, count: int) -> None:
        self.foods: list[Point] = []
        self.bonus: Bonus | None = None
        self._field = field
        self._rules = rules
        self._rng = rng
        self.count = count
        self._eaten = 0
        self._bonus_due = False
        # Among obstacles: the cells to try first and the cells to try next, in reading order.
        self._choices: list[list[int]] = []
        self.places: set[int] | None = None  # The first of those. None on an open field.

    def survey(self, heads: list[int], events: list[Event]) -> None:
        """Find where food may go, and take away what the snakes can no longer get to."""
        field = self._field
        if field.grid.index(OBSTACLE) == field.wall:
            return
        reachable = field.region(heads)
        self.places = best = _without_dead_ends(field, reachable) or reachable
        self._choices = [sorted(best), sorted(reachable)]
        for point in [point for point in self.foods if field.cell(point) not in best]:
            self.remove(point, events)

    def lay_out(self, points: tuple[Point, ...]) -> None:
        """The first foods, where a map has marked them and no snake lies."""
        for point in points[: self.count]:
            if self._field.grid[self._field.cell(point)] == GROUND:
                self._field.grid[self._field.cell(point)] = FOOD
                self.foods.append(point)

    def put(self, point: Point, events: list[Event]) -> None:
        """One more food, however many are out."""
        self._field.grid[self._field.cell(point)] = FOOD
        self.foods.append(point)
        events.append(FoodAppeared(point))

    def remove(self, point: Point, events: list[Event]) -> None:
        if self.bonus and self.bonus.cell == point:
            self.bonus = None
        else:
            self.foods.remove(point)
        self._vanish(point, events)

    def may_lie_on(self, cell: int) -> bool:
        """Whether it is free, in reach and up no blind alley."""
        if self._field.grid[cell] != GROUND:
            return False
        return self.places is None or cell in self.places

    def take(self, point: Point) -> bool:
        """A snake eats what is on `point`. Returns whether that was the bonus."""
        if self.bonus and self.bonus.cell == point:
            self.bonus = None
            return True
        self.foods.remove(point)
        self._eaten += 1
        every = self._rules.bonus_every
        if every and self._eaten % every == 0:
            self._bonus_due = True
        return False

    def has_reached_a_multiple(self, meals: int, events: list[Event]) -> bool:
        """Whether a meal among this step's `events` took the count to a multiple of `meals`."""
        new = sum(1 for event in events if isinstance(event, Ate) and not event.bonus)
        return self._eaten // meals > (self._eaten - new) // meals

    def restock(self, events: list[Event]) -> None:
        """Count the bonus down and put out whatever is due. Called once a step."""
        if self.bonus:
            self.bonus = Bonus(self.bonus.cell, self.bonus.moves_left - 1)
            if not self.bonus.moves_left:
                self._vanish(self.bonus.cell, events)
                self.bonus = None
        while len(self.foods) < self.count and (point := self._place()):
            self.foods.append(point)
            events.append(FoodAppeared(point))
        if self._bonus_due and not self.bonus and (point := self._place()):
            self.bonus = Bonus(point, self._rules.bonus_moves)
            events.append(BonusAppeared(point))
        self._bonus_due = False

    def _vanish(self, point: Point, events: list[Event]) -> None:
        self._field.grid[self._field.cell(point)] = GROUND
        events.append(FoodVanished(point))

    def _place(self) -> Point | None:
        cell = self.pick()
        if cell is None:
            return None
        self._field.grid[cell] = FOOD
        return self._field.points[cell]

    def pick(self) -> int | None:
        """One draw among the free cells. Guessing until one is free would stall on a full field."""
        grid = self._field.grid
        if not self._choices:
            count = grid.count(GROUND)
            return self._field.nth_ground(self._rng.below(count)) if count else None
        for cells in self._choices:
            if free := [cell for cell in cells if grid[cell] == GROUND]:
                return free[self._rng.below(len(free))]
        return None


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
