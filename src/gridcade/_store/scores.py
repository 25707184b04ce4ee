"""Snake's high scores."""

import hashlib
import json
import re
import sqlite3
import time
from contextlib import suppress
from typing import NamedTuple

from gridcade._core.options import check_number
from gridcade._store.replays import SnakeReplay
from gridcade._store.store import Store
from gridcade._store.tables import (
    BAD_ROW,
    Columns,
    DamagedError,
    Row,
    Table,
    check_types,
    checked,
    require,
    with_defaults,
)
from gridcade._store.variant_data import variant_from_data, variant_to_data
from gridcade.snake import Outcome, Rules
from gridcade.snake._rules import MAX_SPEED, MIN_SPEED
from gridcade.snake._variant import VARIANTS, Variant, load_variant

_TABLE_COLUMNS: Columns = {
    "key": str,
    "variant": str,
    "speed": int | float,
    "daily": str,
    "updated": int | float,
}
_SCORE_COLUMNS: Columns = {
    "id": int,
    "game": str,
    "score_table": str,
    "score": int,
    "length": int,
    "outcome": str,
    "player": str,
    "date": str,
    "assisted": int,
    "seed": str,
    "moves": str,
}
_SCORES = f"SELECT {', '.join(_SCORE_COLUMNS)} FROM scores"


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

    def find(db: sqlite3.Connection) -> list[str]:
        keys = [row["key"] for row in db.execute(query).fetchall()]
        if not all(isinstance(key, str) for key in keys):
            raise DamagedError
        return keys

    return store.read(find) or []


def table(store: Store, key: str) -> ScoreTable | None:
    return store.read(lambda db: _find_table(db, key))


def best(store: Store, of: ScoreTable, most: int) -> list[Score]:
    query = f"{_SCORES} WHERE score_table = ? ORDER BY score DESC, id LIMIT ?"

    def find(db: sqlite3.Connection) -> list[Score]:
        rows = db.execute(query, [of.key, most]).fetchall()
        return [_score(checked(row, _check_score), of) for row in rows]

    return store.read(find) or []


def by_id(store: Store, id: int) -> Score | None:
    """It is played again first, which lists and the usual rescue have no time for."""

    def find(db: sqlite3.Connection) -> Score | None:
        found = db.execute(f"{_SCORES} WHERE id = ?", [id]).fetchone()
        if found is None:
            return None
        row = checked(found, _check_score)
        of = _find_table(db, row["score_table"])
        if of is None:
            return None
        score = _score(row, of)
        try:
            score.replay.verify()
        except BAD_ROW as error:
            raise DamagedError(_replaying(of)) from error
        return score

    return store.read(find)


def _find_table(db: sqlite3.Connection, key: str) -> ScoreTable | None:
    query = "SELECT key, variant, speed, daily FROM score_tables WHERE key = ?"
    found = db.execute(query, [key]).fetchone()
    if found is None:
        return None
    try:
        return _score_table(dict(found))
    except BAD_ROW as error:
        raise DamagedError from error


def _score_table(row: Row) -> ScoreTable:
    """Raises if the row is damaged."""
    check_types(row, _TABLE_COLUMNS)
    check_number("speed", row["speed"], MIN_SPEED, MAX_SPEED)
    require(re.fullmatch(r"([0-9]{4}-[0-9]{2}-[0-9]{2})?", row["daily"]))
    variant = variant_from_data(json.loads(row["variant"]))
    require(_has_key(row, variant) or _built_in_variant(row) is None)
    return ScoreTable(row["key"], variant, row["speed"], row["daily"])


def _has_key(row: Row, variant: Variant) -> bool:
    key: object = row["key"]
    return key == table_key(SnakeReplay(variant, 0, row["speed"], daily=row["daily"]))


def _built_in_variant(row: Row) -> Variant | None:
    """The key is a hash of the rules, so it can tell which they were."""
    return next((each for each in map(load_variant, VARIANTS) if _has_key(row, each)), None)


def _rescue_table(row: Row) -> Row:
    row = with_defaults(row, _TABLE_COLUMNS, updated=0)
    with suppress(*BAD_ROW):
        of = _score_table(row)
        if not re.fullmatch(r"[0-9a-f]{32}", of.key):
            row["key"] = table_key(SnakeReplay(of.variant, 0, of.speed, daily=of.daily))
        return row
    if variant := _built_in_variant(row):
        row["variant"] = json.dumps(variant_to_data(variant))
    _score_table(row)
    return row


def _check_score(row: Row) -> None:
    check_types(row, _SCORE_COLUMNS)
    require(row["score"] >= 0 and row["length"] >= 0)
    require(re.fullmatch(r"-?[0-9]{1,20}", row["seed"]))
    require(re.fullmatch(r"[urdl.]*", row["moves"]))
    Outcome(row["outcome"])


def _rescue_score(row: Row) -> Row:
    row = with_defaults(row, _SCORE_COLUMNS, player="", date="", assisted=0)
    _check_score(row)
    return row


def _replaying(of: ScoreTable) -> Table:
    """A rescue that also plays again every game of one table."""

    def rescue(row: Row) -> Row:
        row = _rescue_score(row)
        if row["score_table"] == of.key:
            _score(row, of).replay.verify()
        return row

    return Table("scores", 1, _SCORE_COLUMNS, rescue)


def _score(row: Row, of: ScoreTable) -> Score:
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


TABLES = [
    Table("score_tables", 1, _TABLE_COLUMNS, _rescue_table),
    Table("scores", 1, _SCORE_COLUMNS, _rescue_score),
]
