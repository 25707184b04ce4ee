"""Unsaved drawings, as the list of saved games names them. It is small, as every run loads it."""

import json
from pathlib import Path
from typing import Any

from gridcade._core.language import tr
from gridcade._core.text import printable
from gridcade._store.saves import Save
from gridcade._store.versions import SqlFunctions


def label(name: str) -> str:
    return printable(tr("Unsaved in the editor: {name}", name=name))


class DrawingSaves:
    name = "editor"

    def sql_functions(self) -> SqlFunctions:
        return {"editor_save_state": _migrated_state}

    def label_of_save(self, save: Save, state: dict[str, Any]) -> str:
        if state["file"]:
            return label(Path(state["file"]).name)
        return label(tr(str(state["unnamed"])))


def _migrated_state(text: bytes) -> str | None:
    """For schema 6: a drawing's state with what it is called while it has no file."""
    state = json.loads(text)
    if state["game"] != DrawingSaves.name:
        return None
    names = {"snake": "New map", "sokoban": "New level"}
    return json.dumps({"unnamed": names[state["of"]]} | state)
