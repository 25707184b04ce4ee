"""The autopilot on a field that has no lanes: which tour the rules need, and the moves along it."""

from collections import deque
from collections.abc import Collection
from typing import NamedTuple

from gridcade._core.geometry import Direction, Point
from gridcade._core.language import later, tr
from gridcade.snake._bots.bot import Bot
from gridcade.snake._bots.opponents import Opponent
from gridcade.snake._bots.targets import food_cells
from gridcade.snake._bots.tours.finder import Tour, find_tour
from gridcade.snake._bots.tours.follower import Follower
from gridcade.snake._bots.tours.graph import Graph, NoTour, graph_of
from gridcade.snake._view import View

_REASONS = {
    NoTour.DEAD_END: later("a dead end rules out a full tour"),
    NoTour.UNEVEN_COLOURS: later("uneven chessboard colours rule out a full tour"),
    NoTour.CUT_CELL: later("a one-cell bottleneck rules out a full tour"),
    NoTour.NARROW_PLACES: later("narrow places rule out a full tour"),
    NoTour.NOT_FOUND: later("no full tour was found"),
}
_MOST_TRIES_TO_JOIN = 50
_MOST_WAYS = 2000


class TourPilot(Bot):
    """A bot that gets onto a tour and then follows it.

    Until it has a safe way onto its tour, it plays as `hard` does, and looks again each step.
    """

    def __init__(self, tour: Tour, ground: Graph, view: View) -> None:
        self._tour, self._ground, self._points = tour, ground, view._field.points
        self._hard, self._tries_left = Opponent("hard"), _MOST_TRIES_TO_JOIN
        self._way_on, self._due_at = deque[int](), view.me._body[0]
        self.follower = self._join(view)

    def choose(self, view: View) -> Direction:
        body, turns = view.me._body, _safe_cells(view)
        if self.follower and body[0] != self._due_at:  # It has crashed, and has another life.
            self.follower, self._tries_left = None, _MOST_TRIES_TO_JOIN
        self.follower = self.follower or self._join(view)
        if self.follower is None:
            return self._hard.choose(view)
        if self._way_on:
            self._due_at = self._way_on.popleft()
        else:
            self._due_at = self.follower.next_cell(body[0], len(body), food_cells(view), turns)
        return turns.get(self._due_at, view.me.heading)

    def plan(self) -> list[Point]:
        if self.follower is None:
            return self._hard.plan()
        return [self._points[cell] for cell in self._way_on or self.follower.plan()]

    def _join(self, view: View) -> Follower | None:
        if not self._tries_left:
            return None
        self._tries_left -= 1
        body = view.me._body
        refused = set(self._ground[body[0]]) - set(_safe_cells(view))
        joining = join(self._tour.cells, self._ground, body, set(food_cells(view)), refused)
        if joining is None:
            return None
        self._way_on = deque(joining.way)
        return Follower(self._tour._replace(cells=joining.tour))


def tour_pilot(view: View) -> tuple[TourPilot | None, str]:
    """Returns a pilot, or None if no tour is found, and any reason why a win is not sure."""
    field, body, arena = view._field, view.me._body, view._position.arena
    # Food keeps out of blind alleys for as long as there is room elsewhere, so the tour can too.
    cells = view._position.food_places or arena
    in_alleys, not_needed = len(arena) - len(cells), _cells_not_needed(view)
    # Even when every cell is needed, a tour of all but one gets the snake to the last cell.
    most_spares = max(1, not_needed) - in_alleys
    graph = graph_of(field, cells)
    tour = find_tour(graph, most_spares) if most_spares >= 0 else NoTour.DEAD_END
    if isinstance(tour, NoTour):
        return None, tr(_REASONS[NoTour.DEAD_END if in_alleys > not_needed else tour])
    ground = graph_of(field, arena) if in_alleys else graph
    pilot = TourPilot(tour, ground, view)
    if pilot.follower is None and all(cell in graph for cell in body):
        along_the_body = find_tour(graph, most_spares, body)
        if isinstance(along_the_body, Tour):
            pilot = TourPilot(along_the_body, ground, view)
    if pilot.follower is None:
        return pilot, tr("the snake has no sure way onto a full tour")
    # A snake that may follow its tail can circle until it passes the last food.
    if len(arena) - len(tour.cells) <= not_needed or view.rules.tail == "safe":
        return pilot, ""
    return pilot, tr(_REASONS[NoTour.DEAD_END if in_alleys else NoTour.UNEVEN_COLOURS])


def _cells_not_needed(view: View) -> int:
    """How many cells are still free once `food_to_win` foods and every bonus are eaten."""
    rules = view.rules
    if not rules.food_to_win or view._phases.is_timed:
        return 0
    bonuses = rules.food_to_win // rules.bonus_every if rules.bonus_every else 0
    return max(0, len(view._position.arena) - len(view.me) - rules.food_to_win - bonuses)


def _safe_cells(view: View) -> dict[int, Direction]:
    head = view.me._body[0]
    return {view._field.exits[way.index][head]: way for way in view.safe_turns}


class Joining(NamedTuple):
    """How a snake that starts across a tour gets onto it."""

    way: list[int]  # After these cells, the whole body lies along the tour.
    tour: list[int]  # Turned to run as the snake then does.


def join(
    tour: list[int], graph: Graph, body: list[int], foods: Collection[int], refused: Collection[int]
) -> Joining | None:
    """Finds a way onto the tour.

    The way eats nothing, so that no new food can spoil it. `refused` is for its first step.
    """
    directions = [(cells, _next_cells(cells)) for cells in (tour, tour[::-1])]
    ways: list[list[int]] = [[]]
    seen = set()
    for way in ways:
        moved = [*way[::-1], *body][: len(body)]
        barred = () if way else refused
        for cells, after in directions:
            rest = _way_along(after, moved, foods)
            if rest is not None and after[moved[0]] not in barred:
                return Joining(way + rest, cells)
        for cell in graph[moved[0]]:
            is_free = cell not in moved and cell not in foods and cell not in barred
            if is_free and (moved[0], cell) not in seen and len(ways) < _MOST_WAYS:
                seen.add((moved[0], cell))
                ways.append([*way, cell])
    return None


def _next_cells(tour: list[int]) -> dict[int, int]:
    return dict(zip(tour, [*tour[1:], tour[0]], strict=True))


def _way_along(after: dict[int, int], body: list[int], foods: Collection[int]) -> list[int] | None:
    """The route along the tour until all the body is on it. None if food or body blocks it."""
    if body[0] not in after or len(body) > len(after):
        return None
    on_tour = 1
    while on_tour < len(body) and after.get(body[on_tour]) == body[on_tour - 1]:
        on_tour += 1
    way, cell = [], body[0]
    for steps in range(len(body) - on_tour):
        cell = after[cell]
        if cell in foods or cell in body[: len(body) - steps]:
            return None
        way.append(cell)
    return way
