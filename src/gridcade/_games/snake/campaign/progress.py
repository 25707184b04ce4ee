"""The stars won so far. The home screen shows them, so this loads none of the game.

A stage's table of scores notes the most stars won in it, under the stage's id. A retuned stage gets
a new table, and the stars in its old ones still count.
"""

import json
import sqlite3
from contextlib import suppress

from gridcade._store.fields import BAD_ROW, require
from gridcade._store.store import Store

MOST_STARS = 3
_QUERY = """SELECT variant FROM score_tables WHERE instr(variant, '"stage": {')"""


def stars_won(store: Store) -> dict[str, int]:
    """By the id of each stage that has been cleared."""
    return store.read(stars_in) or {}


def stars_in(db: sqlite3.Connection) -> dict[str, int]:
    won: dict[str, int] = {}
    for (variant,) in db.execute(_QUERY).fetchall():
        with suppress(*BAD_ROW):
            note = json.loads(variant)["stage"]
            id, stars = note["id"], note["stars"]
            require(isinstance(id, str) and isinstance(stars, int) and 0 < stars <= MOST_STARS)
            won[id] = max(stars, won.get(id, 0))
    return won


def note_stars(db: sqlite3.Connection, table: str, id: str, stars: int) -> None:
    (text,) = db.execute("SELECT variant FROM score_tables WHERE key = ?", [table]).fetchone()
    variant = json.loads(text) | {"stage": {"id": id, "stars": stars}}
    db.execute("UPDATE score_tables SET variant = ? WHERE key = ?", [json.dumps(variant), table])
