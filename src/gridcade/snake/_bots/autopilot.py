"""The bot that always fills the board. docs/autopilot.md has the proof."""

from collections import deque
from collections.abc import Sequence

from gridcade._core.geometry import Direction, Point
from gridcade._core.language import tr
from gridcade.snake._bots.bot import Bot
from gridcade.snake._bots.lanes import Lanes, all_lanes
from gridcade.snake._bots.opponents import Opponent
from gridcade.snake._bots.planner import Planner
from gridcade.snake._bots.targets import food_cells
from gridcade.snake._bots.tours.pilot import tour_pilot
from gridcade.snake._game import Game
from gridcade.snake._view import View


class Autopilot(Bot):
    """The bot named `perfect`, which fills the field without a crash.

    On an open field it keeps to one-way lanes, and plans its whole way to the food at once.
    Elsewhere it follows a tour of every cell. With neither, it plays as `hard` does.
    """

    def __init__(self) -> None:
        self._planner: Planner | None = None
        self._fallback: Bot = Opponent("hard")
        self._is_prepared = False
        self._route = deque[tuple[Direction, Point]]()

    def turn(self, game: Game, number: int) -> Direction:
        """Returns the next turn. While it has a route, it skips the cost of making a view."""
        return self._route.popleft()[0] if self._route else super().turn(game, number)

    def choose(self, view: View) -> Direction:
        if self._route:
            return self._route.popleft()[0]
        if not self._is_prepared:
            self._prepare(view)
        field, body = view._field, view.me._body
        if self._planner is None or len(body) >= field.wall - field.wall % 2:
            return self._fallback.choose(view)
        here = body[0]
        for cell in self._cells_to_food(self._planner, body, food_cells(view)):
            self._route.append((self._ways[cell - here], field.points[cell]))
            here = cell
        return self._route.popleft()[0]

    def _cells_to_food(self, planner: Planner, body: list[int], foods: list[int]) -> list[int]:
        if self._lanes.twins is None:
            return planner.route(body, foods)
        spare, usual = self._lanes.twins
        body, goals = ([usual if c == spare else c for c in cells] for cells in (body, foods))
        # From one twin, the way to the other starts with a step onward.
        goals = list(set(goals) - {body[0]}) or [self._lanes.to[2 * usual]]
        route = planner.route(body, goals)
        return [spare if cell == usual and spare in foods else cell for cell in route]

    def plan(self) -> Sequence[Point]:
        return [cell for _, cell in self._route] or self._fallback.plan()

    def caveat(self, view: View) -> str:
        reason = self._prepare(view)
        return reason and tr("A win is not promised, as {reason}.", reason=reason)

    def _prepare(self, view: View) -> str:
        """Chooses how to play this field. Returns why a win is not guaranteed, if it is not."""
        rules, self._is_prepared = view.rules, True
        if len(view.snakes) > 1:
            return tr("there are other snakes")
        if rules.molt_length:
            return tr("the snake's shed skin becomes an obstacle")
        if view._phases.meals or view._phases.hazards or view._phases.growth:
            return tr("a twist or the mode changes the field")
        lanes = _fitting_lanes(view)
        # Lanes leave out a cell of a field with two odd sides, but if it wraps there is a tour.
        if lanes is None or (lanes.twins and rules.edge == "wrap"):
            pilot, reason = tour_pilot(view)
            if pilot or lanes is None:
                self._fallback = pilot or self._fallback
                return reason
        self._planner, self._lanes = Planner(*lanes[:5]), lanes
        self._ways = {way.dx + way.dy * rules.width: way for way in Direction}
        return tr("both sides of the field are odd") if lanes.twins else ""


def _fitting_lanes(view: View) -> Lanes | None:
    rules, body = view.rules, view.me._body
    if rules.map and (rules.map.obstacles or rules.map.portals):
        return None
    # A snake of one cell may be refused the turn straight back.
    refused = {
        view._field.exits[way.index][body[0]] for way in Direction if way not in view.safe_turns
    }
    fitting = (
        lanes
        for lanes in all_lanes(rules.width, rules.height)
        if lanes.allow(body) and (len(body) > 1 or refused.isdisjoint(lanes.to[2 * body[0] :][:2]))
    )
    return next(fitting, None)
