"""Every game that was left unfinished."""

from gridcade._app.actions import Action
from gridcade._app.context import Context
from gridcade._app.replay_text import local_time
from gridcade._app.resuming import resume
from gridcade._app.screen import Push, Request
from gridcade._app.screens.dialogs import Confirm
from gridcade._app.screens.listing import ListScreen
from gridcade._app.view import Listing, Row
from gridcade._core.language import tr
from gridcade._store import saves

_MOST = 200
_DISCARD = "discard"


class SavedGames(ListScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._saves: dict[str, saves.Save] = {}

    def resume(self) -> None:
        self._saves = {s.id: s for s in saves.recent(self.context.store, _MOST, unfinished=True)}

    def rows(self) -> tuple[Row, ...]:
        return tuple(Row(s.id, (s.label, local_time(s.updated))) for s in self._saves.values())

    def view(self) -> Listing:
        hints = self.hints(tr("continue"), self.hint(Action.DELETE, tr("discard")))
        note = "" if self._saves else tr("A game that you leave before its end is kept here.")
        return Listing(
            tr("Saved games"), (tr("Game"), tr("When")), self.rows(), self.focus, hints, note=note
        )

    def choose(self, id: str) -> Request:
        if id in self._saves:
            return Push(resume(self.context, self._saves[id]))
        if id == Action.DELETE and self._saves:
            return Push(
                Confirm(
                    self.context, tr("Discard this game?"), tr("Discard"), tr("Keep it"), _DISCARD
                )
            )
        if id == _DISCARD and self._saves:
            saves.discard(self.context.store, self._saves[self.focus])
            self.resume()
        return None
