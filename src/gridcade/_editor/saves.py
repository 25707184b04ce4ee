"""Unsaved drawings, as the list of saved games names them. It is small, as every run loads it."""

from pathlib import Path
from typing import Any

from gridcade._core.language import tr
from gridcade._core.text import printable
from gridcade._store.saves import Save
from gridcade._store.versions import SqlFunctions

_UNNAMED_IN_OLDER_SAVES = {"snake": "New map", "sokoban": "New level"}


def label(name: str) -> str:
    return printable(tr("Unsaved in the editor: {name}", name=name))


class DrawingSaves:
    name = "editor"

    def sql_functions(self) -> SqlFunctions:
        return {}

    def label_of_save(self, save: Save, state: dict[str, Any]) -> str:
        if state["file"]:
            return label(Path(state["file"]).name)
        unnamed = state.get("unnamed") or _UNNAMED_IN_OLDER_SAVES[state["of"]]
        return label(tr(str(unnamed)))
