"""The SQL functions that database migrations call to update Sokoban's old rows.

Each returns None, or raises, for a row that it cannot convert.
"""

import hashlib
import json
import re

from gridcade._core.text import shown
from gridcade._store.fields import table_of, text_of

# "Collection, Level 3 of 10", in any language.
_PLACE_IN_LABEL = re.compile(r"(.*), [^\d,]+(\d+)[^\d,]+(\d+)\D*")


def snapshot_key(old_key: str, board: bytes) -> str | None:
    """Return a level's key for schema 5. The old key was a hash of the whole board."""
    # Imported late, as most runs have no row to migrate.
    from gridcade.sokoban import Level
    from gridcade.sokoban._facade import level_key

    if old_key != hashlib.sha256(board).hexdigest()[:32]:
        return None  # The row is damaged, or another game's.
    return level_key(Level(tuple(board.decode().split("\n"))))


def save_key(old_key: str, text: bytes) -> str | None:
    """Return the schema 5 key of a saved game's level."""
    state = table_of(json.loads(text), "state")
    return snapshot_key(old_key, text_of(state["board"]).encode())


def save_state(text: bytes, old_label: bytes) -> str | None:
    """Return a save's state for schema 6, adding the level's place as parsed from its label."""
    state, label = table_of(json.loads(text), "state"), old_label.decode()
    if state["game"] != "sokoban" or "place" in state:
        return None
    if state.get("endless"):
        return json.dumps(state | {"place": ["", int(re.findall(r"\d+", label)[-1]), 0]})
    before_title, has_title, _ = label.rpartition(f": {shown(str(state['title']))}")
    for part in (before_title, label) if has_title else (label,):
        if found := _PLACE_IN_LABEL.fullmatch(part):
            return json.dumps(state | {"place": [found[1], int(found[2]), int(found[3])]})
    return None
