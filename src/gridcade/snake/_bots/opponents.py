"""The bots to play against, at three strengths."""

import math

from gridcade._core.geometry import Direction, Point
from gridcade._core.rng import Rng
from gridcade.snake._bots.bot import Bot
from gridcade.snake._bots.targets import ground_to_trust, is_in_a_hazard, targets
from gridcade.snake._bots.territory import Territory
from gridcade.snake._engine.cells import FOOD, GROUND
from gridcade.snake._engine.position import SnakeView
from gridcade.snake._rules import hunger_limit
from gridcade.snake._view import View

# In so many moves of a hundred, it takes no notice of the food.
_IGNORES_FOOD = {"easy": 50, "medium": 20, "hard": 0}
_TRAP_SEEN_BY_EASY = 6  # In cells.
_CLOSING = 500  # Worse than any way round to food, and not so bad as a trap.
_HAZARD = 300  # For one that would take all the energy that is left.
_DEATH, _WAITING = -3_000_000, -1_000_000
Rivals = list[SnakeView]  # The other snakes that are alive.


class Opponent(Bot):
    """The bot named `easy`, `medium` or `hard`, which rates each safe turn and takes the best.

    Easy heads for the nearest food, and avoids other heads and tiny traps. Medium sees any trap.
    Hard plays for room: it takes the move that leaves it the most cells that it can get to first,
    whatever its nearest rival does.
    """

    def __init__(self, strength: str) -> None:
        self._strength = strength
        self._ignores_food, self._seeks_food = _IGNORES_FOOD[strength], True
        self._territory: Territory | None = None
        self._route: list[int] = []
        self._points: tuple[Point, ...] = ()
        self._hungry_since = self._score = 0

    def __getstate__(self) -> dict[str, object]:
        """Leaves out the compiled search, which cannot be pickled. `choose` makes a new one."""
        return vars(self) | {"_territory": None}

    def choose(self, view: View) -> Direction:
        field, me = view._field, view.me
        if self._territory is None:
            self._territory = Territory(field.exits, view._phases.tails_move_first)
            self._points = field.points
        living = [snake for snake in view.snakes if snake.alive]
        self._position = ground_to_trust(view), [snake._body for snake in living], targets(view)
        self._territory.load(*self._position)
        if me.score != self._score:
            self._hungry_since, self._score = view.steps, me.score
        # Ties fall at random, or two bots would mirror each other for ever.
        rng = Rng(seed_of_move(view))
        self._seeks_food = rng.below(100) >= self._ignores_food or _is_urgent(view)
        rivals = [snake for snake in living if snake is not me]
        self._threats = _threats(view, self._territory, rivals)
        ratings = {
            way: (self._rating(view, self._territory, _ahead(view, me, way), rivals), rng.bits())
            for way in view.safe_turns
        }
        way = max(ratings, key=ratings.__getitem__, default=me.heading)
        self._route = [_ahead(view, me, way)] if ratings else []
        return way

    def plan(self) -> list[Point]:
        if not self._route or self._territory is None:
            return []
        self._territory.load(*self._position)
        return [self._points[cell] for cell in self._territory.way_to_food(self._route[0])]

    def _rating(self, view: View, territory: Territory, cell: int, rivals: Rivals) -> float:
        point, closing = view._field.points[cell], view.extras.closing
        if point == view.rules.exit:
            return math.inf
        rate = self._rate_by_room if self._strength == "hard" else self._rate_by_food
        rating = rate(view, territory, cell, rivals) - _cost_of_hazard(view, cell)
        return rating - _CLOSING if point in closing and view.me.head not in closing else rating

    def _rate_by_food(self, view: View, territory: Territory, cell: int, rivals: Rivals) -> float:
        """Rates a move by how near it is to food, if it reaches enough room before any rival."""
        length = len(view.me)
        room = min(length, _TRAP_SEEN_BY_EASY) if self._strength == "easy" else length + 2
        territory.share([cell], [rival._body[0] for rival in rivals])
        shortfall = max(0, room - territory.cells(0))
        territory.share([cell], [])
        hunger = min(territory.food_steps(0), 999) if self._seeks_food else 0
        risk = room if cell in self._threats else 0
        return -hunger - 1000 * shortfall - 1000 * risk

    def _rate_by_room(self, view: View, territory: Territory, cell: int, rivals: Rivals) -> float:
        """Rates a move by the room that it wins from the nearest rival, where room matters."""
        hungry_steps = view.steps - self._hungry_since
        if view.extras.exit_is_open or (view.extras.closing and not rivals):
            return self._rate_by_food(view, territory, cell, rivals)
        if not rivals and view._phases.tails_move_first and _must_eat_now(view):
            return self._rate_by_food(view, territory, cell, rivals)
        if not rivals:
            return _rate_alone(view, territory, cell, self._position[2], hungry_steps)
        # Room scores nothing in a feast, and a rival that stays put could hold it there for ever.
        if view._phases.is_won_by_score and hungry_steps > view.rules.width + view.rules.height:
            return self._rate_by_food(view, territory, cell, rivals)
        nearest = min(rivals, key=lambda rival: view._field.distance(rival.head, view.me.head))
        others = [rival._body[0] for rival in rivals if rival is not nearest]
        risk = self._threats.count(cell)
        # Where eating wins, or nothing else is happening, it races even for another's food.
        hunger = 0
        eating_wins = view.rules.food_to_win or view._phases.is_won_by_score
        if eating_wins or _is_urgent(view) or 2 * hungry_steps > len(view._field.grid):
            territory.share([cell], [])
            hunger = 30 * min(territory.food_steps(0), 200)
        ratings = []
        for reply in _exits(view, territory, nearest) or [nearest._body[0]]:
            territory.share([cell, reply], others)
            mine, theirs = territory.cells(0), territory.cells(1)
            lead = 200 * (mine - theirs) / max(1, mine + theirs)
            traps = max(0, len(nearest) + 2 - theirs) - 3 * max(0, len(view.me) + 4 - mine)
            ratings.append(lead + 20 * traps - 2 * min(territory.food_steps(0), 40))
        return min(ratings) - hunger - 1000 * risk


def seed_of_move(view: View) -> int:
    """A seed for one move of one snake: the step, 17 bits for the head and 3 for the snake."""
    return view.steps << 20 | view.me._body[0] << 3 | view.me.number


def _ahead(view: View, snake: SnakeView, way: Direction) -> int:
    return view._field.exits[way.index][snake._body[0]]


def _exits(view: View, territory: Territory, snake: SnakeView) -> list[int]:
    return [cell for way in view._field.exits if territory.is_open(cell := way[snake._body[0]])]


def _threats(view: View, territory: Territory, rivals: Rivals) -> list[int]:
    """The cells that rivals' heads can enter next. In a royale, shorter rivals are no threat."""
    if view._phases.longer_wins_a_head_on:
        rivals = [rival for rival in rivals if len(rival) >= len(view.me)]
    return [cell for rival in rivals for cell in _exits(view, territory, rival)]


def _is_urgent(view: View) -> bool:
    """Whether the snake must reach its target soon, or else starve or be walled in."""
    energy = view.me.energy
    is_starving = energy is not None and 2 * energy < hunger_limit(view.rules)
    return is_starving or view.me.head in view.extras.closing or is_in_a_hazard(view)


def _must_eat_now(view: View) -> bool:
    """Whether the snake has too little energy left to wait for a safer way to its food."""
    return (view.me.energy or 0) < view.rules.width + view.rules.height or is_in_a_hazard(view)


def _cost_of_hazard(view: View, cell: int) -> float:
    """What a step into a hazard takes off a rating: more, the less energy it would leave."""
    damage = view._field.hazards_on(cell) * view.rules.hazard_damage
    if damage <= 0 or view._field.grid[cell] == FOOD:
        return 0
    return _HAZARD * damage / (view.me.energy or 1)


def _rate_alone(
    view: View, territory: Territory, cell: int, foods: list[int], hungry_steps: int
) -> float:
    """Rates a move for a snake with no rival, which must never lose the way to its own tail.

    A move is good if the tail would still be in reach after the meal that it leads to.
    """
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
