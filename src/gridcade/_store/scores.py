"""Snake's high scores."""

import hashlib
import json
import sqlite3
import time
from typing import NamedTuple

from gridcade._core.language import tr
from gridcade._store.replays import SnakeReplay
from gridcade._store.store import Store
from gridcade._store.variant_data import variant_from_data, variant_to_data
from gridcade.snake import Rules
from gridcade.snake._variant import Variant


class ScoreTable(NamedTuple):
    """Games that can fairly be compared: the same rules, map and speed."""

    key: str
    variant: Variant
    speed: float
    daily: str


class Score(NamedTuple):
    id: int
    replay: SnakeReplay


def table_key(replay: SnakeReplay) -> str:
    data = variant_to_data(replay.variant)
    # Defaults are left out, so that an option added by a later release splits no table.
    usual = Rules()
    rules = {key: value for key, value in data["rules"].items() if value != getattr(usual, key)}
    parts = [data["name"], rules, float(replay.speed), replay.daily]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def insert(db: sqlite3.Connection, game_id: str, replay: SnakeReplay) -> None:
    key, variant = table_key(replay), json.dumps(variant_to_data(replay.variant))
    row = key, variant, replay.speed, replay.daily, time.time()
    db.execute("INSERT OR REPLACE INTO score_tables VALUES (?, ?, ?, ?, ?)", row)
    result = replay.score, replay.length, replay.outcome, replay.player, replay.date
    db.execute(
        "INSERT OR IGNORE INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [game_id, key, *result, replay.assisted, str(replay.seed), replay.moves],
    )


def rename(store: Store, game_id: str, player: str) -> None:
    query = "UPDATE scores SET player = ? WHERE game = ?"
    store.write(f"name {game_id}", lambda db: db.execute(query, [player, game_id]))


def rank(store: Store, game_id: str) -> int | None:
    """A game's place in its table, from 1. Of equal scores the earlier is ahead."""
    query = """
        SELECT 1 + (SELECT count(*) FROM scores WHERE score_table = me.score_table
            AND score >= me.score AND (score > me.score OR id < me.id))
        FROM scores AS me WHERE game = ?
    """
    row = store.read(lambda db: db.execute(query, [game_id]).fetchone())
    return row[0] if row else None


def table_keys(store: Store) -> list[str]:
    """The one played last comes first."""
    query = "SELECT key FROM score_tables ORDER BY updated DESC"
    return store.read(lambda db: [row[0] for row in db.execute(query)]) or []


def table(store: Store, key: str) -> ScoreTable | None:
    query = "SELECT * FROM score_tables WHERE key = ?"
    row = store.read(lambda db: db.execute(query, [key]).fetchone())
    if row is None:
        return None
    try:
        variant = variant_from_data(json.loads(row["variant"]))
    except ValueError:
        store.notices.append(tr("One table of scores is damaged and cannot be shown."))
        return None
    return ScoreTable(key, variant, row["speed"], row["daily"])


def best(store: Store, of: ScoreTable, most: int) -> list[Score]:
    query = "SELECT * FROM scores WHERE score_table = ? ORDER BY score DESC, id LIMIT ?"
    rows = store.read(lambda db: db.execute(query, [of.key, most]).fetchall())
    return [_score(row, of) for row in rows or []]


def by_id(store: Store, id: int) -> Score | None:
    row = store.read(lambda db: db.execute("SELECT * FROM scores WHERE id = ?", [id]).fetchone())
    of = row and table(store, row["score_table"])
    return _score(row, of) if row and of else None


def _score(row: sqlite3.Row, of: ScoreTable) -> Score:
    fields = {name: row[name] for name in ("moves", "score", "length", "outcome", "player", "date")}
    replay = SnakeReplay(
        of.variant,
        int(row["seed"]),
        of.speed,
        daily=of.daily,
        assisted=bool(row["assisted"]),
        **fields,
    )
    return Score(row["id"], replay)
