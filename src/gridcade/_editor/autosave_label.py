"""Labels the editor's autosaves in the list of saved games. Every run loads it, so it is small."""

import json
import sqlite3
from pathlib import Path
from typing import Any

from gridcade._core.language import tr
from gridcade._core.text import printable
from gridcade._store.saves import Save
from gridcade._store.versions import SqlFunctions


def label(name: str) -> str:
    return printable(tr("Unsaved in the editor: {name}", name=name))


class DrawingSaves:
    """Supplies the label and the database migration for the editor's autosaves."""

    name = "editor"

    def sql_functions(self) -> SqlFunctions:
        return {"editor_save_state": _migrated_state}

    def to_continue(self, db: sqlite3.Connection, save: Save, state: dict[str, Any]) -> Save:
        return save

    def label_of_save(self, save: Save, state: dict[str, Any]) -> str:
        if state["file"]:
            return label(Path(state["file"]).name)
        return label(tr(str(state["unnamed"])))


def _migrated_state(text: bytes) -> str | None:
    """Migrate an autosave to schema 6, by adding the name shown for a drawing with no file."""
    state = json.loads(text)
    if state["game"] != DrawingSaves.name:
        return None
    names = {"snake": "New map", "sokoban": "New level"}
    return json.dumps({"unnamed": names[state["of"]]} | state)
