"""Unsaved drawings, kept among the saved games so that no kill loses them."""

from pathlib import Path
from typing import Any

from gridcade._core.language import tr
from gridcade._core.text import printable
from gridcade._editor.document import Document
from gridcade._editor.drawing import UNTURNED, Drawing, padded
from gridcade._editor.saves import DrawingSaves
from gridcade._store import saves
from gridcade._store.fields import table_of, text_of
from gridcade._ui.context import Context

KEY = "editor:"


def key_of(path: str | None) -> str:
    return KEY + ascii(path or "")


def name_of(document: Document) -> str:
    if document.path:
        return Path(document.path).name
    return tr(document.unnamed_label)


class UnsavedWork:
    def __init__(self, context: Context, document: Document, save: saves.Save | None) -> None:
        self._store, self._document = context.store, document
        self._slot = saves.SaveSlot(context.store, key_of(document.path), save)
        self._is_kept = save is not None

    def keep(self) -> None:
        document = self._document
        if not document.is_unsaved:
            self.drop()
            return
        histories = [
            {"index": n, "now": s.drawing._asdict(), "saved": s.saved and s.saved._asdict()}
            for n, s in sorted(document.histories.items())
            if s.is_unsaved
        ]
        state = {
            "game": DrawingSaves.name,
            "of": document.game,
            "file": document.path,
            "sheets": histories,
        }
        label = tr("Unsaved in the editor: {name}", name=name_of(document))
        self._slot.save(printable(label), lambda: (state, ""))
        self._is_kept = True

    def flush(self) -> None:
        self._store.writer.flush(timeout=1)

    def drop(self) -> None:
        """The next slot goes by the file's name as it is now."""
        if self._is_kept:
            self._slot.close(lambda db: None)
        self._slot, self._is_kept = saves.SaveSlot(self._store, key_of(self._document.path)), False


def restore(document: Document, state: dict[str, Any]) -> int | None:
    """Each drawing comes back as a change that can be undone.

    Returns the index of the last, or None if the file has them all.
    """
    last = None
    for entry in state["sheets"] if isinstance(state.get("sheets"), list) else []:
        fields = table_of(entry, "sheets")
        saved = _drawing(fields["saved"], document) if fields.get("saved") else None
        now, number = _drawing(fields.get("now"), document), fields.get("index")
        index = document.place_of(
            saved, now, number if isinstance(number, int) and number > 0 else 0
        )
        if index is not None:
            # The file's own drawing counts as unturned, however it was turned before its save.
            turn = UNTURNED.translate(str.maketrans(saved.turn, now.turn)) if saved else UNTURNED
            document.history(index).change(now._replace(turn=turn))
            last = index
    return last


def _drawing(data: object, document: Document) -> Drawing:
    fields = table_of(data, "sheets")
    rows = padded(text_of(fields.get("rows")).split("\n"), document.blank)
    turn = str(fields.get("turn"))
    turn = turn if sorted(turn) == sorted(UNTURNED) else UNTURNED
    return Drawing(rows, str(fields.get("title", "")), str(fields.get("author", "")), turn)
