"""The screen that lists unfinished games, and resuming one of them."""

from functools import partial
from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import shown
from gridcade._editor.autosave_label import DrawingSaves
from gridcade._store import saves
from gridcade._store.saves import Save
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request, Screen
from gridcade._ui.screens.dialogs import Confirm
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.opening import resume_with
from gridcade._ui.spec import GameSpec
from gridcade._ui.view import Id, Listing, Row
from gridcade._ui.words import local_time

_MOST = 200


class SavedGames(ListScreen):
    """One game's unfinished games, each to continue or to discard."""

    def __init__(self, context: Context, game: GameSpec) -> None:
        super().__init__(context)
        self._others = [other.name for other in context.games if other is not game]
        self._saves: dict[Id, saves.Save] = {}

    def resume(self) -> None:
        store = self.context.store
        found = saves.recent(store, _MOST, unfinished=True, other_than=self._others)
        self._saves = {save.id: save for save in saves.relabelled(store, found)}

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(s.id, (s.label, local_time(s.updated)), can_delete=True)
            for s in self._saves.values()
        )

    def view(self) -> Listing:
        hints = self.hints(tr("continue"), self.hint(Action.DELETE, tr("discard")))
        note = ""
        if not self._saves:
            hints = (self.hint(Action.BACK, tr("back")),)
            note = tr("A game that you leave before its end is kept here.")
        return Listing(
            tr("Saved games"), (tr("Game"), tr("When")), self.rows(), self.focus, hints, note=note
        )

    def act(self, action: Bindable) -> Request:
        if action == Action.DELETE and self._saves:
            words = tr("Discard this game?"), tr("Discard"), tr("Keep it")
            discard = partial(self._discard, self._saves[self.focus])
            return Push(Confirm(self.context, *words, discard))
        return super().act(action)

    def choose(self, id: Id) -> Request:
        return Push(resume(self.context, self._saves[id])) if id in self._saves else None

    def _discard(self, save: saves.Save) -> None:
        saves.discard(self.context.store, save)
        self.resume()


def resume(context: Context, save: Save) -> Screen:
    return resume_with(context, save, _open_by_owner)


def _open_by_owner(context: Context, save: Save, state: dict[str, Any], moves: str) -> Screen:
    if state["game"] == DrawingSaves.name:
        from gridcade._editor.opening import resume_editor  # Late, to keep start-up quick.

        return resume_editor(context, save, state)
    for game in context.games:
        if game.name == state["game"]:
            return game.open_save(context, save, state, moves)
    raise GridcadeError(tr('this gridcade has no game called "{name}"', name=shown(state["game"])))
