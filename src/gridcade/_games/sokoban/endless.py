"""Sokoban levels made in the background, ahead of the player."""

from gridcade._core.rng import Rng, fresh_seed
from gridcade._ui.jobs import Job
from gridcade.sokoban import Level
from gridcade.sokoban._facade import Order, hush_slow_warning

# Width, height and boxes, taken in turn.
_SHAPES = {
    "easy": ((9, 8, 3), (10, 10, 4), (11, 7, 3), (8, 8, 2)),
    "medium": ((10, 10, 4), (12, 8, 4), (11, 9, 3), (9, 9, 5)),
    "hard": ((10, 10, 4), (12, 8, 4), (9, 9, 5)),
}
_AHEAD = 2


class LevelQueue:
    def __init__(self, difficulty: str) -> None:
        self.difficulty = difficulty
        self._rng = Rng(fresh_seed())
        self._ordered = 0
        hush_slow_warning()
        self._jobs = [self._order() for _ in range(_AHEAD)]

    def take(self) -> Level | None:
        """None in the rare moment that no level is ready."""
        for job in self._jobs:
            if job.is_done:
                self._jobs.remove(job)
                self._jobs.append(self._order())
                return job.answer()
        return None

    def _order(self) -> Job[Level | None]:
        shapes = _SHAPES[self.difficulty]
        width, height, boxes = shapes[self._ordered % len(shapes)]
        order = Order(width, height, boxes, self.difficulty, self._rng.bits(), fills_size=False)
        self._ordered += 1
        return Job(lambda stop: order.attempt(0))
