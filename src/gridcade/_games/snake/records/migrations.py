"""The functions that Snake lends to the database's migrations, to bring old rows up to date.

Each gives None, or raises, for a row that it has nothing to say about.
"""

import json
import re

from gridcade._games.snake.records.bests import MOST_STARS
from gridcade._store.fields import require, table_of


def stage_note(variant: bytes, field: str) -> str | int:
    """For schema 6: the "id" or the "stars" of the stage that a score table belongs to."""
    note: dict[str, str | int] = json.loads(variant)["stage"]
    id, stars = note["id"], note["stars"]
    require(isinstance(id, str) and id.isprintable())
    require(isinstance(stars, int) and 0 < stars <= MOST_STARS)
    return note[field]


def save_state(text: bytes, label: bytes) -> str | None:
    """For schema 6: a save's state with its score and length, which ended its label."""
    state = table_of(json.loads(text), "state")
    if state["game"] != "snake" or state["length"]:
        return None
    score, length = re.findall(rb"[0-9]+", label)[-2:]
    return json.dumps(state | {"score": int(score), "length": int(length)})
