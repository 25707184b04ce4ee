"""Unsaved drawings, as the store checks them. It is small, as every run loads it."""

import json
from pathlib import Path
from typing import Any

from gridcade._core.language import tr
from gridcade._core.text import printable
from gridcade._store.fields import table_of, text_of
from gridcade._store.saves import Save
from gridcade._store.tables import Row, Table

_UNNAMED_IN_OLDER_SAVES = {"snake": "New map", "sokoban": "New level"}


def label(name: str) -> str:
    return printable(tr("Unsaved in the editor: {name}", name=name))


class DrawingSaves:
    name = "editor"

    def rescue_rules(self) -> list[Table]:
        return []

    def label_of_save(self, save: Save, state: dict[str, Any]) -> str:
        if state["file"]:
            return label(Path(state["file"]).name)
        unnamed = state.get("unnamed") or _UNNAMED_IN_OLDER_SAVES[state["of"]]
        return label(tr(str(unnamed)))

    def check_save(self, row: Row) -> None:
        for entry in json.loads(row["state"])["sheets"]:
            sheet = table_of(entry, "sheets")
            text_of(sheet["now"]["rows"])
            if sheet.get("saved"):
                text_of(sheet["saved"]["rows"])

    def rescue_save(self, row: Row) -> Row:
        self.check_save(row)
        return row
