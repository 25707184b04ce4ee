"""The stars won so far in the campaign. The home screen shows them, so this loads no rules."""

import sqlite3

from gridcade._store.store import Store

MOST_STARS = 3
_NOTE_STARS = """
    INSERT INTO stars (stage, stars) VALUES (?, ?)
    ON CONFLICT (stage) DO UPDATE SET stars = max(stars, excluded.stars)
"""


def stars_won(store: Store) -> dict[str, int]:
    """The most stars won in each stage that has been cleared, by the stage's id."""
    rows = store.read(lambda db: db.execute("SELECT stage, stars FROM stars").fetchall())
    return dict(rows or [])


def note_stars(db: sqlite3.Connection, stage_id: str, stars: int) -> None:
    db.execute(_NOTE_STARS, [stage_id, stars])
