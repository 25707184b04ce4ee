"""What the game does about the browser's storage: saving in time, a failure, and a second tab.

`site/worker/storage.js` copies each change of the data folder into IndexedDB by itself.
"""

from collections.abc import Callable

from gridcade._browser.bridge import Bridge
from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.app import App
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request
from gridcade._ui.screens.form import Question
from gridcade._ui.view import Button, Dialog, Id, Text, Widget


class Storage:
    """Answers the messages about storage from the page and the worker."""

    def __init__(self, app: App, bridge: Bridge) -> None:
        self._app, self._context = app, app.context
        self._elsewhere = Elsewhere(app.context, lambda: bridge.send("reload"))
        self._told: set[str] = set()  # The troubles that the player has heard of.
        self._has_given_way = False
        bridge.on("save-now", self._save_now)
        bridge.on("storage-failed", self._fail)
        bridge.on("files-do-not-fit", self._leave_files_out)
        bridge.on("storage-works", self._recover)
        bridge.on("other-tab", self._give_way)
        # By now the player has something to lose, and is not in the middle of a game.
        app.context.store.on_result = lambda: bridge.send("persist")

    def _save_now(self) -> None:
        self._app.interrupt()
        self._context.store.writer.flush(timeout=0, retry=True)

    def _fail(self, is_full: bool) -> None:
        full = tr("The browser's storage is full, so your progress is not being saved.")
        refused = tr("The browser refuses to store data, so your progress is not being saved.")
        self._tell_once("progress", full if is_full else refused)

    def _leave_files_out(self) -> None:
        text = tr("The browser's storage is full. It keeps your progress, but not your new files.")
        self._tell_once("files", text)

    def _tell_once(self, trouble: str, text: str) -> None:
        """Say what is not being saved. The worker goes on trying."""
        self._elsewhere.has_unsaved_work = True
        if trouble not in self._told and not self._has_given_way:
            self._told.add(trouble)
            advice = tr("You can play on, and download a backup in Settings.")
            self._context.tell(paragraph(text, advice))

    def _recover(self) -> None:
        self._told.clear()
        self._elsewhere.has_unsaved_work = False
        self._context.tell(tr("Saving works again, and nothing was lost."))

    def _give_way(self) -> None:
        """Stop play for good, with every change written, as a newer tab is taking over."""
        self._has_given_way = True  # The dialog says it, in place of a notice.
        self._app.halt(self._elsewhere)
        self._context.store.writer.flush(timeout=0, retry=True)


class Elsewhere(Question):
    """Says that another tab has the game, and offers to take it back. It cannot be closed."""

    def __init__(self, context: Context, reload: Callable[[], None]) -> None:
        super().__init__(context)
        self._reload = reload
        self.has_unsaved_work = False

    def widgets(self) -> tuple[Widget, ...]:
        here = Button("here", tr("Play here"))
        if not self.has_unsaved_work:
            return Text(tr("Your progress is saved, and goes on there.")), here
        text = tr("This tab could not save its last changes. A backup keeps them.")
        return Text(text), Button("backup", tr("Download a backup")), here

    def view(self) -> Dialog:
        return Dialog(tr("gridcade is open in another tab"), self.widgets(), self.focus)

    def act(self, action: Bindable) -> Request:
        return None if action == Action.BACK else super().act(action)

    def choose(self, id: Id) -> Request:
        if id == "backup":
            from gridcade._ui.screens.backups import backup_picker  # Late, as it is seldom needed.

            return Push(backup_picker(self.context))
        if id == "here":
            self._reload()
        return None
