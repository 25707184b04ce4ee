"""The screen that lists every game that was left unfinished."""

from functools import partial

from gridcade._core.language import tr
from gridcade._shell.resuming import resume
from gridcade._store import saves
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.dialogs import Confirm
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.view import Id, Listing, Row
from gridcade._ui.words import local_time

_MOST = 200


class SavedGames(ListScreen):
    """The unfinished games, each to continue or to discard."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._saves: dict[Id, saves.Save] = {}

    def resume(self) -> None:
        store = self.context.store
        found = saves.relabelled(store, saves.recent(store, _MOST, unfinished=True))
        self._saves = {save.id: save for save in found}

    def rows(self) -> tuple[Row, ...]:
        return tuple(Row(s.id, (s.label, local_time(s.updated))) for s in self._saves.values())

    def view(self) -> Listing:
        hints = self.hints(tr("continue"), self.hint(Action.DELETE, tr("discard")))
        note = "" if self._saves else tr("A game that you leave before its end is kept here.")
        return Listing(
            tr("Saved games"), (tr("Game"), tr("When")), self.rows(), self.focus, hints, note=note
        )

    def act(self, action: Bindable) -> Request:
        if action == Action.DELETE and self._saves:
            words = tr("Discard this game?"), tr("Discard"), tr("Keep it")
            return Push(
                Confirm(self.context, *words, partial(self._discard, self._saves[self.focus]))
            )
        return super().act(action)

    def choose(self, id: Id) -> Request:
        return Push(resume(self.context, self._saves[id])) if id in self._saves else None

    def _discard(self, save: saves.Save) -> None:
        saves.discard(self.context.store, save)
        self.resume()
