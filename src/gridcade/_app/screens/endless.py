"""Endless Sokoban: the choice of difficulty, and a collection that grows as it is played."""

from gridcade._app.actions import Action
from gridcade._app.context import Context
from gridcade._app.endless import Supply
from gridcade._app.screen import Pop, Push, Request
from gridcade._app.screens.listing import ListScreen
from gridcade._app.screens.sokoban_play import SokobanPlay
from gridcade._app.sokoban_progress import Progress
from gridcade._app.view import Listing, Play, Row, Text
from gridcade._core.geometry import Point
from gridcade._core.language import later, tr
from gridcade._store.saves import Save
from gridcade.sokoban import Collection, Level

_ABOUT = {
    "easy": (later("Easy"), later("A box or two in the way")),
    "medium": (later("Medium"), later("The order matters")),
    "hard": (later("Hard"), later("Most boxes move several times")),
}
_LOOKS_EVERY = 0.02


class EndlessMenu(ListScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # The first levels are made while the player reads the choices.
        self._supplies = {name: Supply(name) for name in _ABOUT}

    def rows(self) -> tuple[Row, ...]:
        return tuple(Row(name, (tr(title), tr(about))) for name, (title, about) in _ABOUT.items())

    def view(self) -> Listing:
        note = tr("Every level is new, and every one can be won.")
        return Listing(
            tr("Endless"), (), self.rows(), self.focus, self.hints(tr("play")), note=note
        )

    def choose(self, id: str) -> Request:
        return Push(EndlessPlay(self.context, self._supplies[id])) if id in _ABOUT else None


class EndlessPlay(SokobanPlay):
    """While it has a deadline, it is waiting for a level."""

    def __init__(
        self, context: Context, supply: Supply, level: Level | None = None, save: Save | None = None
    ) -> None:
        progress = Progress(context, "", save, endless=supply.difficulty)
        levels = Collection((level,) if level else (), title=tr("Endless"))
        super().__init__(context, levels, progress=progress)
        self._supply = supply
        if level is None:
            self.tick()

    def view(self) -> Play:
        if self.deadline is None:
            return super().view()
        hints = (self.hint(Action.BACK, tr("quit")),)
        return Play(tr("Endless"), None, (), hints, Text(tr("Making a level..."), "quiet"))

    def act(self, action: str) -> Request:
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
        level = self._supply.take()
        self.deadline = None if level else self.context.clock() + _LOOKS_EVERY
        if level:
            self._levels = Collection((*self._levels, level), title=self._levels.title)
            self._index = len(self._levels) - 1
        return None

    def _is_last(self) -> bool:
        return False

    def _title(self) -> str:
        return f"{tr(_ABOUT[self._supply.difficulty][0])} {self._index + 1}"
