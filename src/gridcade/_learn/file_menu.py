"""The web site's menu for a lesson's file: download it, open another, start afresh or go back."""

import io
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_bytes, read_text
from gridcade._core.language import later, tr
from gridcade._core.text import shown
from gridcade._core.writing import write_file
from gridcade._learn.work import Work
from gridcade._ui.context import Context
from gridcade._ui.files import Wanted
from gridcade._ui.screen import Pop, Push, Replace, Request
from gridcade._ui.screens.dialogs import Confirm, Message
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.view import Id, Listing, Row
from gridcade._ui.words import local_time
from gridcade.lessons._workbook import starter_text

_ZIP_FOLDER = "gridcade-lessons"
_COMMANDS = {
    "download": later("Download this lesson's file"),
    "zip": later("Download all your files as a zip"),
    "open": later("Open a .py file..."),
    "afresh": later("Start this lesson afresh..."),
}


class FileMenu(ListScreen):
    """Lists what can be done with the file, and then the texts that it has had before."""

    def __init__(self, context: Context, work: Work, replace: Callable[[str], None]) -> None:
        super().__init__(context)
        self._work, self._replace = work, replace
        self._rows = (
            *(Row(id, (tr(label), "")) for id, label in _COMMANDS.items()),
            *(
                Row(path, (tr("Bring back an earlier text"), local_time(path.stat().st_mtime)))
                for path in work.earlier_files()
            ),
        )

    def rows(self) -> tuple[Row, ...]:
        return self._rows

    def view(self) -> Listing:
        return Listing(self._work.path.name, (), self._rows, self.focus, self.hints(tr("do it")))

    def choose(self, id: Id) -> Request:
        work = self._work
        if id == "download":
            return self._download(work.path.name, lambda: (work.text or "").encode())
        if id == "zip":
            return self._download(f"{_ZIP_FOLDER}.zip", partial(_zipped, work))
        if id == "open":
            wanted = Wanted(tr("Open a .py file..."), (".py",), is_read_once=True)
            return Replace(self.context.files.pick(wanted, self._take))
        if id == "afresh":
            return self._ask(tr("Start this lesson afresh?"), starter_text(work.lesson))
        if isinstance(id, Path):
            return self._ask(tr("Bring back this earlier text?"), read_text(id, MB))
        return None

    def _download(self, name: str, contents: Callable[[], bytes]) -> Request:
        def write(path: str) -> Request:
            write_file(path, contents())
            return Pop()

        return Replace(self.context.files.pick(Wanted(tr("Download"), new_name=name), write))

    def _take(self, path: str) -> Request:
        if not path.casefold().endswith(".py"):
            raise GridcadeError(tr("it is not a .py file"), path)
        question = tr("Put {name} in place of your text?", name=shown(Path(path).name))
        return self._ask(question, read_text(path, MB))

    def _ask(self, question: str, text: str) -> Request:
        def replace() -> Request:
            try:
                self._replace(text)
            except GridcadeError as error:
                return Push(Message(self.context, tr("Not saved"), str(error)))
            return None

        why = tr("Your present text is kept, and the File menu can bring it back.")
        return Replace(Confirm(self.context, question, tr("Replace"), tr("Cancel"), replace, why))


def _zipped(work: Work) -> bytes:
    """All the student's files. This lesson's is as typed, even if it could not be stored."""
    files = {path.name: read_bytes(path, MB) for path in sorted(work.path.parent.glob("*.py"))}
    files[work.path.name] = (work.text or "").encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(f"{_ZIP_FOLDER}/{name}", data)
    return packed.getvalue()
