"""The editor's autosave: stores unsaved drawings as a saved game, to recover after a crash."""

from pathlib import Path
from typing import Any

from gridcade._core.language import tr
from gridcade._editor.autosave_label import DrawingSaves, label
from gridcade._editor.document import Document
from gridcade._editor.drawing import UNTURNED, Drawing, padded
from gridcade._editor.history import History
from gridcade._editor.outline import Details, Outline, Sheet, matches, merged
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
    """Autosaves one document's unsaved changes to the database."""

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
        """After the file is saved, autosave any work left out, then delete the old autosave."""
        old, was_kept = self._slot, self._is_kept
        self._slot, self._is_kept = saves.SaveSlot(self._store, key_of(self._document.path)), False
        self.keep()
        if was_kept:
            old.close(lambda db: None)

    def drop(self) -> None:
        """Delete the autosave. The next one is stored under the file's current name."""
        if self._is_kept:
            self._slot.close(lambda db: None)
        self._slot, self._is_kept = saves.SaveSlot(self._store, key_of(self._document.path)), False


def _drawings_to_keep(document: Document) -> list[dict[str, object]]:
    in_file, entries = document.saved_outline.order, list[dict[str, object]]()
    for sheet, history in sorted(document.histories.items()):
        if sheet not in document.order or document.is_blank(sheet):
            continue
        entry: dict[str, object] = {"sheet": sheet, "now": history.now._asdict()}
        if sheet not in in_file:
            entries.append(entry | {"index": len(in_file), "saved": None})
        elif document.is_drawn_on(sheet):
            saved = document.saved.get(sheet)
            before = saved and saved._asdict()
            entries.append(entry | {"index": in_file.index(sheet), "saved": before})
    return entries


def _outline_to_keep(document: Document) -> dict[str, object] | None:
    """Return the drawings' order and the collection's details, or None if they are unchanged."""
    in_file, now = document.saved_outline, document.outline.now
    if now == in_file:
        return None
    return {
        "filed": in_file.order,
        "marks": document.fingerprints(),
        "order": now.order,
        "saved": in_file.details._asdict(),
        "now": now.details._asdict(),
    }


def restore(document: Document, state: dict[str, Any]) -> Sheet | None:
    """Put autosaved work back into a document, whose file may have changed since.

    Returns the drawing to show, or None if the file has all the work already.
    """
    last = None
    numbers: dict[Sheet, Sheet] = {}  # Maps the autosave's sheet numbers to the document's.
    for entry in _list(state.get("sheets")):
        fields = table_of(entry, "sheets")
        if (sheet := _restore_drawing(document, fields)) is not None:
            last = sheet
            if isinstance(old := fields.get("sheet"), int):
                numbers[Sheet(old)] = sheet
    if isinstance(state.get("outline"), dict):
        _restore_outline(document, state["outline"], numbers)
    if last in document.order:
        return last
    return document.order[0] if document.is_unsaved else None


def _restore_drawing(document: Document, fields: dict[str, Any]) -> Sheet | None:
    saved = _drawing(fields["saved"], document) if fields.get("saved") else None
    now, index = _drawing(fields.get("now"), document), fields.get("index")
    sheet = document.place_of(saved, now, index if isinstance(index, int) and index > 0 else 0)
    if sheet is not None:
        # Rotation and mirroring are counted from the drawing as it is in the file.
        turn = UNTURNED.translate(str.maketrans(saved.turn, now.turn)) if saved else UNTURNED
        document.history(sheet).change(now._replace(turn=turn))
    return sheet


def _restore_outline(document: Document, fields: dict[str, Any], drawn: dict[Sheet, Sheet]) -> None:
    base = Outline(_sheets(fields.get("filed")), _details(fields.get("saved")))
    mine = Outline(_sheets(fields.get("order")), _details(fields.get("now")))
    before = dict(zip(base.order, map(str, _list(fields.get("marks"))), strict=False))
    in_file, places = document.saved_outline, matches(before, document.fingerprints())
    found = {old: in_file.order[place] for place, old in places.items()}
    outline = merged(base.renumbered(found), mine.renumbered(drawn | found), in_file)
    # Append any restored drawing that the merged order lacks.
    listed = set(outline.order)
    missing = (sheet for sheet in drawn.values() if sheet not in listed)
    order = (*outline.order, *dict.fromkeys(missing)) or document.order
    document.outline = History(outline._replace(order=order))


def _drawing(data: object, document: Document) -> Drawing:
    fields = table_of(data, "sheets")
    rows = padded(text_of(fields.get("rows")).split("\n"), document.blank)
    turn = str(fields.get("turn"))
    turn = turn if sorted(turn) == sorted(UNTURNED) else UNTURNED
    texts = {key: str(fields.get(key, "")) for key in ("title", "author", "solution", "solver")}
    return Drawing(rows, turn=turn, **texts)


def _details(data: object) -> Details:
    fields = data if isinstance(data, dict) else {}
    return Details(*(str(fields.get(key, "")) for key in Details._fields))


def _sheets(data: object) -> tuple[Sheet, ...]:
    return tuple(Sheet(number) for number in _list(data) if isinstance(number, int))


def _list(data: object) -> list[object]:
    return data if isinstance(data, list) else []
