"""The screens for making a backup of the player's data, and for restoring one."""

import os
import time
from collections import Counter
from contextlib import closing

from gridcade._core.errors import GridcadeError, shown_path
from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph, shown
from gridcade._store import backup_file
from gridcade._store.recovery.repair import counted
from gridcade._store.restoring import restore, restore_code
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.files import Wanted
from gridcade._ui.screen import Pop, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Confirm, Message

_WORTH_COUNTING = ("saves", "scores", "snapshots", "files")


def backup_picker(context: Context) -> Screen:
    """Return the screen that asks where a new backup goes, and writes it."""

    def take(path: str) -> Request:
        if os.path.lexists(path):
            raise GridcadeError(tr("the file is there already; choose another name"), path)
        left_out = backup_file.write(context.store, path)
        context.tell(tr("Saved as {path}", path=shown_path(path)))
        if left_out:
            context.tell(
                trn(
                    "{count} opened folder or large file is not in it, but your progress is.",
                    "{count} opened folders or large files are not in it, but your progress is.",
                    left_out,
                )
            )
        return Pop()

    name = time.strftime("gridcade-backup-%Y-%m-%d.zip")
    return context.files.pick(Wanted(tr("Backup"), (".zip",), new_name=name), take)


def restore_picker(context: Context) -> Screen:
    wanted = Wanted(tr("Backup"), (".zip", ".sqlite3"), is_read_once=True)
    return context.files.pick(wanted, lambda path: Replace(restore_question(context, path)))


def restore_question(context: Context, path: str) -> Screen:
    """Check a backup, and return the dialog that restores it. Raises if it cannot be used."""
    backup = backup_file.read(path, context.store.versions)

    def go_ahead() -> Request:
        try:
            with closing(backup.db):
                added = restore(context.store, context.choices, backup)
            newer_here = restore_code(context.store, backup)
        except (GridcadeError, OSError) as error:
            return Replace(Message(context, tr("Cannot use this file"), str(error)))
        context.settings.adopt(backup.members.get(backup_file.SETTINGS, b""))
        context.tell(_summary(added))
        if newer_here:
            kept = tr("Your newer code stays in {names}. A lesson's File menu has the backup's.")
            context.tell(kept.format(names=shown(", ".join(newer_here))))
        return Pop()

    why = tr("Its games, solutions, files and settings are added to yours. Yours all stay.")
    words = tr("Restore this backup?"), tr("Restore"), tr("Cancel")
    return _RestoreQuestion(context, *words, go_ahead, why)


class _RestoreQuestion(Confirm):
    """Restores before it closes, so that the screen beneath shows the new data as it resumes."""

    def act(self, action: Bindable) -> Request:
        return self._then() if action == Action.YES else super().act(action)


def _summary(added: Counter[str]) -> str:
    things = ", ".join(counted(table, added[table]) for table in _WORTH_COUNTING if added[table])
    return paragraph(tr("The backup is restored."), things and tr("New: {things}.", things=things))
