"""Endless Sokoban: the choice of difficulty, and a collection that grows as it is played."""

from gridcade._core.geometry import Point
from gridcade._core.language import later, tr
from gridcade._games.sokoban.endless import LevelQueue
from gridcade._games.sokoban.labels import DIFFICULTY_TITLES, endless_title
from gridcade._games.sokoban.saved_levels import SavedLevels
from gridcade._games.sokoban.screens.play import SokobanPlay
from gridcade._store.saves import Save
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.view import Id, Listing, Play, Row, Text
from gridcade.sokoban import Collection, Level

_ABOUT = {
    "easy": later("A box or two in the way"),
    "medium": later("The order matters"),
    "hard": later("Most boxes move several times"),
}
_LOOKS_EVERY = 0.02


class EndlessMenu(ListScreen):
    """The choice of difficulty."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # The first levels are made while the player reads the choices.
        self._queues: dict[Id, LevelQueue] = {name: LevelQueue(context, name) for name in _ABOUT}

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(name, (tr(DIFFICULTY_TITLES[name]), tr(about))) for name, about in _ABOUT.items()
        )

    def view(self) -> Listing:
        note = tr("Every level is new, and every one can be won.")
        return Listing(
            tr("Endless"), (), self.rows(), self.focus, self.hints(tr("play")), note=note
        )

    def choose(self, id: Id) -> Request:
        return Push(EndlessPlay(self.context, self._queues[id])) if id in self._queues else None


class EndlessPlay(SokobanPlay):
    """Plays generated levels one after another. While it has a deadline, it waits for one."""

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
        self._queue = queue
        if level is None:
            self.tick()

    def resume(self) -> None:
        if self.deadline is None:
            super().resume()

    def view(self) -> Play:
        if self.deadline is None:
            return super().view()
        hints = (self.hint(Action.BACK, tr("quit")),)
        return Play(tr("Endless"), None, (), hints, Text(tr("Making a level..."), "quiet"))

    def act(self, action: Bindable) -> Request:
        if self.deadline is not None:
            return Pop() if action == Action.BACK else None
        if action == Action.NEXT and self._index + 1 == len(self._levels):
            return self.tick()
        return super().act(action)

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        return super().touch(cell, dropped) if self.deadline is None else None

    def paste(self, text: str) -> Request:
        return super().paste(text) if self.deadline is None else None

    def tick(self) -> Request:
        level = self._queue.take()
        self.deadline = None if level else self.context.clock() + _LOOKS_EVERY
        if level:
            self._levels = Collection((*self._levels, level), title=self._levels.title)
            self._index = len(self._levels) - 1
            self._open_level()
        return None

    def _chapter(self) -> None:
        return None

    def _is_last(self) -> bool:
        return False

    def _title(self) -> str:
        return endless_title(self._queue.difficulty, self._index + 1)
