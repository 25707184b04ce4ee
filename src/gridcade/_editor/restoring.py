"""Bringing unsaved work back, to a file that may have changed since."""

from typing import Any

from gridcade._editor.document import Document
from gridcade._editor.drawing import UNTURNED, Drawing, padded
from gridcade._editor.history import History
from gridcade._editor.outline import Details, Outline, Sheet, matches, merged
from gridcade._store.fields import table_of, text_of


def restore(document: Document, state: dict[str, Any]) -> Sheet | None:
    """Each drawing comes back as a change that can be undone.

    Returns the one to show, or None if the file has all the work already.
    """
    last = None
    numbers: dict[Sheet, Sheet] = {}  # From those of the run that kept the work to this run's.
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
        # The file's own drawing counts as unturned, however it was turned before its save.
        turn = UNTURNED.translate(str.maketrans(saved.turn, now.turn)) if saved else UNTURNED
        document.history(sheet).change(now._replace(turn=turn))
    return sheet


def _restore_outline(document: Document, fields: dict[str, Any], drawn: dict[Sheet, Sheet]) -> None:
    base = Outline(_sheets(fields.get("filed")), _details(fields.get("saved")))
    mine = Outline(_sheets(fields.get("order")), _details(fields.get("now")))
    marks = dict(zip(base.order, map(str, _list(fields.get("marks"))), strict=False))
    filed = document.filed
    found = {old: filed.order[place] for place, old in matches(marks, document.marks()).items()}
    outline = merged(base.renumbered(found), mine.renumbered(drawn | found), filed)
    # Whatever became of the order, no drawing that has come back is left out of it.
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
