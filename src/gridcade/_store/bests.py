"""The best game of every table of scores. It is small, as the home screen loads it."""

from typing import NamedTuple

from gridcade._store.store import Store

_QUERY = """
    SELECT variant, daily, score, length
    FROM score_tables JOIN scores ON id = (
        SELECT id FROM scores WHERE score_table = key AND NOT assisted
        ORDER BY score DESC, id LIMIT 1
    )
    WHERE key NOT GLOB 'game/*'
"""


class TableBest(NamedTuple):
    variant: str  # JSON.
    daily: str
    score: int
    length: int


def table_bests(store: Store) -> list[TableBest]:
    """Of games played without help, in the tables whose keys have no game's prefix."""
    return store.read(lambda db: [TableBest(*row) for row in db.execute(_QUERY)]) or []
