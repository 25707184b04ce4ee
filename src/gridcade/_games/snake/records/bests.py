"""What Snake's page shows of a player's record: best scores, daily streak and stars.

It loads none of the rules, so that the page opens quickly.
"""

import json
import sqlite3
import time
from collections.abc import Container
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph
from gridcade._store.fields import BAD_ROW
from gridcade._store.store import Store

SCORE_PREFIX = "game/snake/"
_BEST_OF_EACH_TABLE = """
    SELECT variant, daily, score, length
    FROM score_tables JOIN scores ON id = (
        SELECT id FROM scores WHERE score_table = key AND NOT assisted
        ORDER BY score DESC, id LIMIT 1
    )
    WHERE key GLOB ? || '*'
"""
MOST_STARS = 3
_NOTE_STARS = """
    INSERT INTO stars (stage, stars) VALUES (?, ?)
    ON CONFLICT (stage) DO UPDATE SET stars = max(stars, excluded.stars)
"""


class TableBest(NamedTuple):
    """The best game played without help in one table of scores."""

    variant: str  # JSON.
    daily: str
    score: int
    length: int


def table_bests(store: Store) -> list[TableBest]:
    rows = store.read(lambda db: db.execute(_BEST_OF_EACH_TABLE, [SCORE_PREFIX]).fetchall())
    return [TableBest(*row) for row in rows or []]


def today() -> str:
    """Today's date in UTC, so that friends in different time zones have the same challenge."""
    return time.strftime("%Y-%m-%d", time.gmtime())


def streak(store: Store, day: str) -> int:
    """How many days in a row, up to `day`, the player has finished the daily challenge."""
    return _days_in_a_row({best.daily for best in table_bests(store)}, day)


def streak_text(days: int) -> str:
    if not days:
        return ""
    return trn("Your streak is {count} day.", "Your streak is {count} days.", days)


def page_bests(store: Store, variants: Container[str]) -> dict[str, str]:
    """Return a line about the player's best for each entry of the page that has been played."""
    tables, day = table_bests(store), today()
    highest: dict[str, int] = {}
    by_length = set()
    for best in tables:
        if best.daily == day:
            highest["daily"] = max(best.score, highest.get("daily", 0))
        elif not best.daily:
            with suppress(*BAD_ROW):
                variant = json.loads(best.variant)
                name, count = variant["name"], best.score
                if variant["look"]["counter"] == "length":
                    by_length.add(name)
                    count = best.length
                if name in variants:
                    highest[name] = max(count, highest.get(name, 0))
    texts = {name: _best_text(count, name in by_length) for name, count in highest.items() if count}
    if "arcade" in texts:
        texts["play"] = texts.pop("arcade")
    if days := _days_in_a_row({best.daily for best in tables}, day):
        texts["daily"] = paragraph(texts.get("daily", ""), tr("Streak {days}.", days=days))
    if stars := sum(stars_won(store).values()):
        texts["stages"] = trn("{count} star.", "{count} stars.", stars)
    return texts


def _best_text(count: int, is_a_length: bool) -> str:
    return tr("Best length {best}.", best=count) if is_a_length else tr("Best {best}.", best=count)


def _days_in_a_row(played: Container[str], day: str) -> int:
    """Count the played days back from `day`, or from the day before if `day` is not played yet."""
    when = date.fromisoformat(day)
    if day not in played:
        when -= timedelta(days=1)
    days = 0
    while when.isoformat() in played:
        days, when = days + 1, when - timedelta(days=1)
    return days


def stars_won(store: Store) -> dict[str, int]:
    """The most stars won in each stage that has been cleared, by the stage's id."""
    rows = store.read(lambda db: db.execute("SELECT stage, stars FROM stars").fetchall())
    return dict(rows or [])


def note_stars(db: sqlite3.Connection, stage_id: str, stars: int) -> None:
    db.execute(_NOTE_STARS, [stage_id, stars])
