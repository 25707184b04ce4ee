"""SQL functions with which the database's migrations update Snake's old rows.

Each returns None, or raises, for a row that it does not apply to.
"""

import json
import re

from gridcade._games.snake.records.bests import MOST_STARS
from gridcade._store.fields import require, table_of


def stage_note(variant: bytes, field: str) -> str | int:
    """Return the "id" or the "stars" of the stage that a score table belongs to (schema 6)."""
    note: dict[str, str | int] = json.loads(variant)["stage"]
    id, stars = note["id"], note["stars"]
    require(isinstance(id, str) and id.isprintable())
    require(isinstance(stars, int) and 0 < stars <= MOST_STARS)
    return note[field]


def save_state(text: bytes, label: bytes) -> str | None:
    """Add to a save's state the score and length at the end of its label (schema 6)."""
    state = table_of(json.loads(text), "state")
    if state["game"] != "snake" or state["length"]:
        return None
    score, length = re.findall(rb"[0-9]+", label)[-2:]
    return json.dumps(state | {"score": int(score), "length": int(length)})
