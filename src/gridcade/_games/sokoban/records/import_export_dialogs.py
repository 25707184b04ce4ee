"""The screens that import solutions, claim them and export them."""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._games.sokoban.records.import_export import Claim, Import, export_solutions
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
from gridcade._ui.files import Wanted
from gridcade._ui.screen import Pop, Push, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Confirm, Message
from gridcade._ui.screens.form import Form
from gridcade._ui.view import Button, Choice, Dialog, Id, Widget
from gridcade.sokoban import Collection


def import_picker(context: Context) -> Screen:
    def take(path: str) -> Request:
        found = Import(context, path)
        text = found.describe()
        if text is None and (text := found.describe(mine=True)):
            return Replace(_asking_to_claim(context, partial(found.keep, mine=True), text))
        if text is None:
            context.tell(tr("Nothing in it is new."))
            return Pop()
        return Replace(ImportQuestion(context, found, text))

    return context.files.pick(Wanted(tr("Import"), is_read_once=True), take)


def claim_imported(context: Context) -> Request:
    """Ask whether the imported solutions that name no maker are the player's own."""
    found = Claim(context)
    if not found.count:
        context.tell(found.describe())
        return None
    return Push(_asking_to_claim(context, found.keep, found.describe()))


class ImportQuestion(Confirm):
    """Asks whether to import a file, and whether its anonymous solutions are the player's."""

    def __init__(self, context: Context, found: Import, text: str) -> None:
        whose = tr("Some name no maker. If you made them, import them as yours.")
        why = paragraph(text, whose if found.can_be_claimed else "")
        words = tr("Import these?"), tr("Import"), tr("Cancel")
        super().__init__(context, *words, partial(_report, context, found.keep), why)
        self._found = found
        if found.can_be_claimed:
            self._widgets += (Button("mine", tr("Import as mine")),)

    def choose(self, id: Id) -> Request:
        return Pop(partial(_report, self.context, partial(self._found.keep, mine=True)))


class Source(NamedTuple):
    """A collection whose solutions can be exported."""

    title: str
    read: Callable[[], Collection]


class Export(Form):
    """Asks which solutions to export, and then for the file."""

    def __init__(self, context: Context, sources: list[Source]) -> None:
        super().__init__(context)
        self._sources: list[Source | None] = [None, *sources]
        self._chosen = 0
        self._everything = self._only_mine = False

    def widgets(self) -> tuple[Widget, ...]:
        source = self._sources[self._chosen]
        amount = tr("everything") if self._everything else tr("the best only")
        return (
            Choice("levels", tr("Levels"), source.title if source else tr("all collections")),
            Choice("amount", tr("Solutions"), amount),
            Choice("maker", tr("Maker"), tr("only me") if self._only_mine else tr("anyone")),
            Button("file", tr(self.context.files.export_label)),
        )

    def view(self) -> Dialog:
        hints = self.move_hint(tr("change")), self.hint(Action.BACK, tr("cancel"))
        return Dialog(tr("Export my solutions"), self.widgets(), self.focus, hints)

    def adjust(self, id: Id, by: int) -> None:
        if id == "levels":
            self._chosen = (self._chosen + by) % len(self._sources)
        elif id == "maker":
            self._only_mine = not self._only_mine
        else:
            self._everything = not self._everything

    def choose(self, id: Id) -> Request:
        wanted = Wanted(tr("Export"), (".sok", ".txt"), new_name="solutions.sok")
        return Replace(self.context.files.pick(wanted, self._take))

    def _take(self, path: str) -> Request:
        """Export to `path`. An existing file is refused, as it may hold someone's levels."""
        if os.path.lexists(path):
            raise GridcadeError(tr("the file is there already; choose another name"), path)
        source = self._sources[self._chosen]
        only = source.read() if source else None
        self.context.tell(
            export_solutions(self.context, path, only, self._everything, self._only_mine)
        )
        return Pop()


def _asking_to_claim(context: Context, claim: Callable[[], str], text: str) -> Screen:
    words = tr("Did you make these?"), tr("Claim them"), tr("Cancel")
    return Confirm(context, *words, partial(_report, context, claim), text)


def _report(context: Context, work: Callable[[], str]) -> Request:
    try:
        context.tell(work())
    except GridcadeError as error:
        return Push(Message(context, tr("Cannot use this file"), str(error)))
    return None
