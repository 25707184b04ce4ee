"""The best game of every table of scores. It is small, as the home screen loads it."""

import sqlite3
from typing import NamedTuple

from gridcade._store.store import Store

# As blobs and numbers, so that a damaged row is left for the Scores screen to find and mend.
_QUERY = """
    SELECT CAST(variant AS BLOB), CAST(daily AS BLOB), score, length
    FROM score_tables JOIN scores ON id = (
        SELECT id FROM scores WHERE score_table = key AND NOT assisted
        ORDER BY score DESC, id LIMIT 1
    )
    WHERE key NOT GLOB 'game/*' AND typeof(score) = 'integer' AND typeof(length) = 'integer'
"""


class TableBest(NamedTuple):
    variant: bytes  # JSON, unless it is damaged.
    daily: str
    score: int
    length: int


def table_bests(store: Store) -> list[TableBest]:
    """Of games played without help, in the tables whose keys have no game's prefix."""

    def find(db: sqlite3.Connection) -> list[TableBest]:
        return [
            TableBest(variant or b"", (daily or b"").decode(errors="replace"), score, length)
            for variant, daily, score, length in db.execute(_QUERY).fetchall()
        ]

    return store.read(find) or []
