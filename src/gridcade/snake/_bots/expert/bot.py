"""The bot named `expert`, which sets the search going on each view."""

from collections.abc import Callable, Sequence

from gridcade._core.geometry import Direction, Point
from gridcade._core.rng import Rng
from gridcade.snake._bots.autopilot import Autopilot
from gridcade.snake._bots.bot import Bot
from gridcade.snake._bots.expert.loading import Loader
from gridcade.snake._bots.expert.search import COMPILED, Search
from gridcade.snake._bots.expert.weights import Weights, weights_for
from gridcade.snake._bots.opponents import seed_of_move
from gridcade.snake._view import View

WORK = 1_000_000  # For a move. A unit is about the cost of flooding one cell.
_SLOWNESS_UNCOMPILED = 100
_DRAW = -1500  # The value of dying with the last rival: as bad as a position that is nearly lost.
_WAYS = tuple(Direction)


class Expert(Bot):
    """Searches the moves of all the snakes, and goes deeper until it has done its `work`.

    So the same view always gets the same move, unless `should_stop` cuts the search short. That
    is asked about once a millisecond, on the thread that searches. Uncompiled, the search does
    only as much of the work as takes about the same time.
    """

    def __init__(self, work: int = WORK, should_stop: Callable[[], bool] | None = None) -> None:
        self.work, self.should_stop = work, should_stop
        self.weights: Weights | None = None  # In place of the mode's own, for tuning.
        self._kernels: tuple[Loader, Search] | None = None
        self._pilot: Autopilot | None = None

    def __getstate__(self) -> dict[str, object]:
        """Leaves out the compiled parts, which cannot be pickled. `choose` makes new ones."""
        return vars(self) | {"_kernels": None, "_pilot": None}

    def choose(self, view: View) -> Direction:
        if not _is_for_the_search(view):
            self._pilot = self._pilot or Autopilot()
            return self._pilot.choose(view)
        ways = [way.index for way in view.safe_turns]
        if len(ways) < 2 or not view.me.alive:
            return _WAYS[ways[0]] if ways else view.me.heading
        # Ties fall at random, or two bots would mirror each other for ever.
        rng = Rng(seed_of_move(view))
        ways.sort(key=lambda _: rng.bits())
        loader, search = self._kernels_for(view)
        loader.load(view, self.weights or weights_for(view))
        work = self.work if COMPILED else self.work // _SLOWNESS_UNCOMPILED
        plays_on = loader.board.snakes == 1 or view._phases.is_won_by_score
        return _WAYS[search.best_way(ways, work, _DRAW, plays_on, self.should_stop)]

    def plan(self) -> Sequence[Point]:
        return self._pilot.plan() if self._pilot else ()

    def _kernels_for(self, view: View) -> tuple[Loader, Search]:
        if self._kernels is None or self._kernels[0].exits is not view._field.exits:
            loader = Loader(view._field)
            self._kernels = loader, Search(loader.board, loader.evaluation)
        return self._kernels


def _is_for_the_search(view: View) -> bool:
    """Whether to search, or else to leave the game to `perfect`, which is `hard` at its worst.

    The search knows nothing of crates or of swapping ends. A lone snake that cannot starve does
    better to plan for the whole field than to look a few moves ahead.
    """
    if view.rules.crates or view.rules.swap_ends:
        return False
    return len(view.snakes) > 1 or view._phases.has_hunger
