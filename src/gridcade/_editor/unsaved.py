"""Unsaved drawings, kept among the saved games so that no kill loses them."""

from pathlib import Path

from gridcade._core.language import tr
from gridcade._editor.document import Document
from gridcade._editor.saves import DrawingSaves, label
from gridcade._store import saves
from gridcade._ui.context import Context

KEY = "editor:"


def key_of(path: str | None) -> str:
    return KEY + ascii(path or "")


def name_of(document: Document) -> str:
    if document.path:
        return Path(document.path).name
    return tr(document.unnamed_label)


class UnsavedWork:
    """Keeps one document's unsaved changes in the store, after every change."""

    def __init__(self, context: Context, document: Document, save: saves.Save | None) -> None:
        self._store, self._document = context.store, document
        self._slot = saves.SaveSlot(context.store, key_of(document.path), save)
        self._is_kept = save is not None

    def keep(self) -> None:
        document = self._document
        if not document.is_unsaved:
            self.drop()
            return
        state = {
            "game": DrawingSaves.name,
            "of": document.game,
            "file": document.path,
            "unnamed": document.unnamed_label,
            "sheets": _drawings_to_keep(document),
            "outline": _outline_to_keep(document),
        }
        self._slot.save(label(name_of(document)), lambda: (state, ""))
        self._is_kept = True

    def flush(self) -> None:
        self._store.writer.flush(timeout=1)

    def start_afresh(self) -> None:
        """After a save, which may have left some work out. That is kept before the old goes."""
        old, was_kept = self._slot, self._is_kept
        self._slot, self._is_kept = saves.SaveSlot(self._store, key_of(self._document.path)), False
        self.keep()
        if was_kept:
            old.close(lambda db: None)

    def drop(self) -> None:
        """The next slot goes by the file's name as it is now."""
        if self._is_kept:
            self._slot.close(lambda db: None)
        self._slot, self._is_kept = saves.SaveSlot(self._store, key_of(self._document.path)), False


def _drawings_to_keep(document: Document) -> list[dict[str, object]]:
    filed, entries = document.filed.order, list[dict[str, object]]()
    for sheet, history in sorted(document.histories.items()):
        if sheet not in document.order or document.is_blank(sheet):
            continue
        entry: dict[str, object] = {"sheet": sheet, "now": history.now._asdict()}
        if sheet not in filed:
            entries.append(entry | {"index": len(filed), "saved": None})
        elif document.is_drawn_on(sheet):
            saved = document.saved.get(sheet)
            entries.append(
                entry | {"index": filed.index(sheet), "saved": saved and saved._asdict()}
            )
    return entries


def _outline_to_keep(document: Document) -> dict[str, object] | None:
    filed, now = document.filed, document.outline.now
    if now == filed:
        return None
    return {
        "filed": filed.order,
        "marks": document.marks(),
        "order": now.order,
        "saved": filed.details._asdict(),
        "now": now.details._asdict(),
    }
