"""Sokoban levels made in the background, ahead of the player."""

from itertools import cycle

from gridcade._core.rng import Rng, fresh_seed
from gridcade._ui.context import Context
from gridcade._ui.tasks import Channel, Task
from gridcade.sokoban import Level, Snapshot
from gridcade.sokoban._facade import Order, hush_slow_warning

# Width, height and boxes, taken in turn.
_SHAPES = {
    "easy": ((9, 8, 3), (10, 10, 4), (11, 7, 3), (8, 8, 2)),
    "medium": ((10, 10, 4), (12, 8, 4), (11, 9, 3), (9, 9, 5)),
    "hard": ((10, 10, 4), (12, 8, 4), (9, 9, 5)),
}
_AHEAD = 2


# A level's rows, title, author, notes and snapshots.
_PlainLevel = tuple[tuple[str, ...], str, str, str, tuple[Snapshot, ...]]


class LevelQueue:
    """Keeps a few levels of one difficulty on order, so that the next is ready in time."""

    def __init__(self, context: Context, difficulty: str) -> None:
        self.difficulty = difficulty
        self._context = context
        self._rng = Rng(fresh_seed())
        self._shapes = cycle(_SHAPES[difficulty])
        self._tasks = [self._order() for _ in range(_AHEAD)]

    def take(self) -> Level | None:
        """None in the rare moment that no level is ready."""
        for task in self._tasks:
            if task.is_done:
                self._tasks.remove(task)
                self._tasks.append(self._order())
                if made := task.answer():
                    rows, title, author, notes, moves = made
                    return Level(rows, title=title, author=author, notes=notes, snapshots=moves)
                break
        return None

    def _order(self) -> Task[_PlainLevel | None]:
        shape, seed = next(self._shapes), self._rng.bits()
        return self._context.start(make_level, shape, self.difficulty, seed)


def make_level(
    channel: Channel, shape: tuple[int, int, int], difficulty: str, seed: int
) -> _PlainLevel | None:
    """The task that generates one level. It is too brief to need cancelling."""
    hush_slow_warning()
    level = Order(*shape, difficulty, seed, fills_size=False).attempt(0)
    return (level.rows, level.title, level.author, level.notes, level.snapshots) if level else None
