"""The player's files on the web site, which come by the browser's file chooser or by a drop.

They are kept in the data folder, and so in the browser's storage. What is written for the player is
downloaded. `site/page/files.js` is the other side, and files cross the bridge in pieces of base64.
"""

import shutil
import tempfile
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gridcade._browser.bridge import Bridge
from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB
from gridcade._core.language import later, tr
from gridcade._core.text import shown
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.app import App
from gridcade._ui.context import Context
from gridcade._ui.files import Files, Wanted
from gridcade._ui.screen import Push, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Confirm, Message
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.view import Id, Listing, Row

_MAX_BYTES, _MAX_FILES = 250 * MB, 20_000
_PIECE = 3 * MB
_FILE, _FOLDER = "file", "folder"

Take = Callable[[str], Request]


class BrowserFiles(Files):
    """Implements `Files` with the browser's file chooser, drops and downloads."""

    export_label = later("Download")

    def __init__(self, context: Context, bridge: Bridge) -> None:
        super().__init__(context)
        self.bridge = bridge
        self.folder = context.store.folder / "files"
        self.chooser: FileChooser | None = None  # The one that is open.
        self._pieces: dict[str, list[bytes]] = {}  # Of the files that are arriving.

    def listen(self, app: App) -> None:
        """Take in the files that the page sends."""
        self.bridge.on("file-piece", self._add_piece)
        self.bridge.on("file-chosen", partial(self._chosen, app))
        self.bridge.on("file-dropped", partial(self._dropped, app))
        self.bridge.on("file-refused", partial(self._refused, app))
        self.bridge.send("file-limits", _MAX_BYTES, _MAX_FILES)

    def pick(self, wanted: Wanted, take: Take) -> Screen:
        return (Download if wanted.new_name else FileChooser)(self, wanted, take)

    def path_for(self, typed: str) -> str:
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (name := Path(typed.strip()).name):
            raise GridcadeError(tr("this is not a file's name"))
        return str(self.folder / name)

    def hand_over(self, path: str) -> None:
        data = Path(path).read_bytes()
        pieces = [b64encode(data[at : at + _PIECE]).decode() for at in range(0, len(data), _PIECE)]
        self.bridge.send("download", Path(path).name, pieces)

    def kept(self) -> list[Path]:
        return sorted(self.folder.glob("*"), key=lambda path: path.name.casefold())

    def _add_piece(self, name: str, text: str) -> None:
        self._pieces.setdefault(name, []).append(b64decode(text))

    def _write_arrived(self, name: str, folder: Path) -> Path:
        """Write the file or folder whose pieces have arrived, and return its path."""
        from gridcade._store.restoring import keep_files  # Late, to keep start-up quick.

        pieces, self._pieces = self._pieces, {}
        contents = {inner: b"".join(each) for inner, each in pieces.items()}
        return keep_files(folder / Path(name).name, contents)

    def _chosen(self, app: App, name: str) -> None:
        if self.chooser is None:
            self._pieces = {}
            return
        with tempfile.TemporaryDirectory() as scratch:
            before = self.kept()
            is_kept = not self.chooser.wanted.is_read_once
            path = self._write_arrived(name, self.folder if is_kept else Path(scratch))
            chooser, self.chooser.has_refused = self.chooser, False
            app.click(path)
            if chooser.has_refused and path not in before:
                _remove(path)

    def _dropped(self, app: App, name: str) -> None:
        from gridcade._ui.screens.opening import open_dropped  # Late, to keep start-up quick.

        before = self.kept()
        path = self._write_arrived(name, self.folder)
        screen = open_dropped(self.context, str(path))
        # A file that gives only a dialog has been refused, or read whole as a backup is.
        if isinstance(screen, Message | Confirm) and path not in before:
            _remove(path)
        app.open(screen)

    def _refused(self, app: App, name: str, is_too_big: bool) -> None:
        self._pieces = {}
        cause = tr("the browser cannot read it, or it is an empty folder")
        if is_too_big:
            cause = tr("it is over the limit of {limit:g} MB or {files} files")
            cause = cause.format(limit=_MAX_BYTES / MB, files=_MAX_FILES)
        app.open(Message(self.context, tr("Cannot open this file"), f"{shown(name)}: {cause}"))


class FileChooser(ListScreen):
    """Opens the browser's file chooser, over a list of the files that the browser has kept."""

    def __init__(self, files: BrowserFiles, wanted: Wanted, take: Take) -> None:
        super().__init__(files.context)
        self.wanted, self.has_refused = wanted, False
        self._files, self._take = files, take

    def opened(self) -> Request:
        self._files.chooser = self
        return self.choose(_FILE)

    def closed(self) -> None:
        self._files.chooser = None
        self._files.bridge.send("stop-choosing")

    def resume(self) -> None:
        self._rows = [Row(_FILE, (tr("Choose a file..."), ""))]
        if self.wanted.takes_folders:
            self._rows.append(Row(_FOLDER, (tr("Choose a folder..."), "")))
        for path in self._files.kept():
            is_listed = path.name.casefold().endswith(self.wanted.suffixes)
            if self.wanted.takes_folders if path.is_dir() else is_listed:
                self._rows.append(Row(path, (shown(path.name), tr("kept in this browser"))))

    def rows(self) -> tuple[Row, ...]:
        return tuple(self._rows)

    def view(self) -> Listing:
        delete = [self.hint(Action.DELETE, tr("delete"))] if isinstance(self.focus, Path) else []
        hints = self.hints(tr("open"), *delete)
        return Listing(self.wanted.title, (), self.rows(), self.focus, hints)

    def act(self, action: Bindable) -> Request:
        if action == Action.DELETE and isinstance(path := self.focus, Path):
            words = tr("Delete {name}?", name=shown(path.name)), tr("Delete"), tr("Cancel")
            why = tr("Only this browser's copy goes. Your solutions stay.")
            return Push(Confirm(self.context, *words, partial(self._delete, path), why))
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if not isinstance(id, Path):
            label = tr("Choose a folder...") if id == _FOLDER else tr("Choose a file...")
            words = self.wanted.title, label, tr("Cancel")
            self._files.bridge.send("choose-file", id == _FOLDER, *words)
            return None
        try:
            return self._take(str(id))
        except GridcadeError as error:
            self.has_refused = True
            return Push(Message(self.context, tr("Cannot use this file"), str(error)))

    def _delete(self, path: Path) -> None:
        from gridcade._store import recent_files

        _remove(path)
        recent_files.forget(self.context.store, str(path))
        self.resume()


class Download(Message):
    """Has a new file written, and downloads it. It closes as it opens, and so is never seen."""

    def __init__(self, files: BrowserFiles, wanted: Wanted, take: Take) -> None:
        super().__init__(files.context, wanted.title, "")
        self._files, self._name, self._take = files, wanted.new_name, take

    def opened(self) -> Request:
        with tempfile.TemporaryDirectory() as scratch:
            path = str(Path(scratch, self._name))
            try:
                request = self._take(path)
            except GridcadeError as error:
                return Replace(Message(self.context, tr("Not saved"), str(error)))
            self._files.hand_over(path)
        return request


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
