"""Endless Sokoban: levels that are generated ahead of the player, and their screens."""

from itertools import cycle

from gridcade._core.geometry import Point
from gridcade._core.language import later, tr
from gridcade._core.rng import Rng, fresh_seed
from gridcade._games.sokoban.labels import DIFFICULTY_TITLES, endless_title
from gridcade._games.sokoban.play.screen import SokobanPlay
from gridcade._games.sokoban.records.saved_levels import SavedLevels
from gridcade._store.saves import Save
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.tasks import Channel, Task
from gridcade._ui.view import Id, Listing, Play, Row, Text
from gridcade.sokoban import Collection, Level, Snapshot
from gridcade.sokoban._facade import LevelRequest, hush_slow_warning

# Width, height and boxes, taken in turn.
_SHAPES = {
    "easy": ((9, 8, 3), (10, 10, 4), (11, 7, 3), (8, 8, 2)),
    "medium": ((10, 10, 4), (12, 8, 4), (11, 9, 3), (9, 9, 5)),
    "hard": ((10, 10, 4), (12, 8, 4), (9, 9, 5)),
}
_AHEAD = 2


# A level's rows, title, author, notes and snapshots.
_PlainLevel = tuple[tuple[str, ...], str, str, str, tuple[Snapshot, ...]]
_ABOUT = {
    "easy": later("A box or two in the way"),
    "medium": later("The order matters"),
    "hard": later("Most boxes move several times"),
}
_POLL_SECONDS = 0.02
_RETRY_SECONDS = 1


class LevelQueue:
    """Generates levels of one difficulty in the background, so that the next is ready in time."""

    def __init__(self, context: Context, difficulty: str) -> None:
        self.difficulty = difficulty
        self.failure = ""  # Why the last task made no level, if it could not be run.
        self._context = context
        self._rng = Rng(fresh_seed())
        self._shapes = cycle(_SHAPES[difficulty])
        self._tasks = [self._order() for _ in range(_AHEAD)]

    def take(self) -> Level | None:
        """Return a generated level, or None if none is ready yet."""
        for task in self._tasks:
            if task.is_done:
                self.failure = task.failure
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
    """Generate one level, as a background task. It is too brief to need cancelling."""
    hush_slow_warning()
    level = LevelRequest(*shape, difficulty, seed, fills_size=False).attempt(0)
    return (level.rows, level.title, level.author, level.notes, level.snapshots) if level else None


class EndlessMenu(ListScreen):
    """The menu for choosing the difficulty of endless mode."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # The first levels are made while the player reads the choices.
        self._queues: dict[Id, LevelQueue] = {name: LevelQueue(context, name) for name in _ABOUT}

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(name, (tr(DIFFICULTY_TITLES[name]), tr(about))) for name, about in _ABOUT.items()
        )

    def view(self) -> Listing:
        hints, note = self.hints(tr("play")), tr("Every level is new, and every one can be won.")
        return Listing(tr("Endless"), (), self.rows(), self.focus, hints, note=note)

    def choose(self, id: Id) -> Request:
        return Push(EndlessPlay(self.context, self._queues[id])) if id in self._queues else None


class EndlessPlay(SokobanPlay):
    """Plays generated levels one after another."""

    def __init__(
        self,
        context: Context,
        queue: LevelQueue,
        level: Level | None = None,
        save: Save | None = None,
    ) -> None:
        saved = SavedLevels(context, "", save, endless=queue.difficulty)
        levels = Collection((level,) if level else (), title=tr("Endless"))
        super().__init__(context, levels, saved=saved)
        self._queue, self._is_waiting = queue, False
        if level is None:
            self._take_next_level()

    def resume(self) -> None:
        if not self._is_waiting:
            super().resume()

    def view(self) -> Play:
        if not self._is_waiting:
            return super().view()
        hints = (self.leave_hint(),)
        news = Text(self._queue.failure or tr("Making a level..."), "quiet")
        return Play(tr("Endless"), None, (), hints, news)

    def act(self, action: Bindable) -> Request:
        if self._is_waiting:
            return Pop() if action == Action.BACK else None
        if action == Action.NEXT and self._index + 1 == len(self._levels):
            self._take_next_level()
            return None
        return super().act(action)

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        return None if self._is_waiting else super().touch(cell, dropped)

    def grab(self, cell: Point) -> bool:
        return not self._is_waiting and super().grab(cell)

    def paste(self, text: str) -> Request:
        return None if self._is_waiting else super().paste(text)

    def tick(self) -> Request:
        if not self._is_waiting:
            return super().tick()
        self._take_next_level()
        return None

    def _take_next_level(self) -> None:
        level = self._queue.take()
        self._is_waiting = level is None
        pause = _RETRY_SECONDS if self._queue.failure else _POLL_SECONDS
        self.deadline = None if level else self.context.clock() + pause
        if level:
            self._levels = Collection((*self._levels, level), title=self._levels.title)
            self._index = len(self._levels) - 1
            self._open_level()

    def _chapter(self) -> None:
        return None

    def _is_last(self) -> bool:
        return False

    def _title(self) -> str:
        return endless_title(self._queue.difficulty, self._index + 1)
