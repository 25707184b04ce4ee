"""High scores, for any game that is ranked by its score."""

import json
import re
import sqlite3
import time
from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeVar

from gridcade._core.options import check_number
from gridcade._core.speeds import MAX_SPEED, MIN_SPEED
from gridcade._store.replay_file import Stored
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
PREFIXED = "game/"

V = TypeVar("V")
R = TypeVar("R", bound=Stored)


class ScoreTable(NamedTuple, Generic[V]):
    """Games that can fairly be compared: those of one variant, at one speed, on one day."""

    key: str
    variant: V
    speed: float = 1  # Moves a second, in a game that has a clock.
    daily: str = ""


class Result(NamedTuple):
    score: int  # The highest ranks first, and none is negative.
    length: int  # Of the snake, or else of the game in moves.
    outcome: str
    seed: int = 0


class Score(NamedTuple, Generic[R]):
    id: int
    replay: R


class Scores(ABC, Generic[V, R]):
    """One game's share of the tables. `V` is its kind of variant, and `R` its kind of replay."""

    # How the keys of its tables start: "game/NAME/". Keys with no prefix are older than that rule.
    prefix: str

    @abstractmethod
    def table_of(self, replay: R) -> ScoreTable[V]: ...

    @abstractmethod
    def result_of(self, replay: R) -> Result: ...

    @abstractmethod
    def replay_of(self, table: ScoreTable[V], row: Row) -> R:
        """From a row with the fields of a `Result`, and player, date, assisted and moves."""

    @abstractmethod
    def write_variant(self, variant: V) -> object:
        """As JSON holds it."""

    @abstractmethod
    def read_variant(self, row: Row) -> V:
        """From the JSON text in `row["variant"]`. Raises if that is damaged."""

    def check_result(self, row: Row) -> None:
        """Raise if a row's outcome or moves cannot be this game's."""

    def mend_table(self, row: Row) -> Row:
        """A row of a damaged database, with whatever the game can work out again."""
        return row

    def insert(self, db: sqlite3.Connection, game_id: str, replay: R) -> None:
        key, variant, speed, daily = self.table_of(replay)
        row = key, json.dumps(self.write_variant(variant)), speed, daily, time.time()
        db.execute("INSERT OR REPLACE INTO score_tables VALUES (?, ?, ?, ?, ?)", row)
        score, length, outcome, seed = self.result_of(replay)
        who = replay.player, replay.date, replay.assisted
        db.execute(
            "INSERT OR IGNORE INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [game_id, key, score, length, outcome, *who, str(seed), replay.moves],
        )

    def table_keys(self, store: Store) -> list[str]:
        """The one played last comes first."""
        query = "SELECT key FROM score_tables ORDER BY updated DESC"

        def find(db: sqlite3.Connection) -> list[str]:
            keys = [row["key"] for row in db.execute(query).fetchall()]
            if not all(isinstance(key, str) for key in keys):
                raise DamagedError
            return list(filter(self._owns, keys))

        return store.read(find) or []

    def table(self, store: Store, key: str) -> ScoreTable[V] | None:
        return store.read(lambda db: self._find_table(db, key))

    def best(
        self, store: Store, of: ScoreTable[V], most: int, with_assisted: bool = True
    ) -> list[Score[R]]:
        only = "" if with_assisted else "AND NOT assisted"
        query = f"{_SCORES} WHERE score_table = ? {only} ORDER BY score DESC, id LIMIT ?"

        def find(db: sqlite3.Connection) -> list[Score[R]]:
            rows = [
                checked(row, self._check) for row in db.execute(query, [of.key, most]).fetchall()
            ]
            return [Score(row["id"], self.replay_of(of, row)) for row in rows]

        return store.read(find) or []

    def by_id(self, store: Store, id: int) -> Score[R] | None:
        """It is played again first, which lists and the usual rescue have no time for."""

        def find(db: sqlite3.Connection) -> Score[R] | None:
            found = db.execute(f"{_SCORES} WHERE id = ?", [id]).fetchone()
            if found is None or not self._owns(str(found["score_table"])):
                return None
            row = checked(found, self._check)
            of = self._find_table(db, row["score_table"])
            if of is None:
                return None
            replay = self.replay_of(of, row)
            try:
                replay.verify()
            except BAD_ROW as error:
                raise DamagedError(self._replaying(of)) from error
            return Score(id, replay)

        return store.read(find)

    def rescue_rules(self) -> list[Table]:
        return [
            Table("score_tables", 1, _TABLE_COLUMNS, self._rescue_table, self.prefix),
            Table("scores", 1, _SCORE_COLUMNS, self._rescue, self.prefix),
        ]

    def _owns(self, key: str) -> bool:
        return key.startswith(self.prefix) if self.prefix else not key.startswith(PREFIXED)

    def _find_table(self, db: sqlite3.Connection, key: str) -> ScoreTable[V] | None:
        query = "SELECT key, variant, speed, daily FROM score_tables WHERE key = ?"
        found = db.execute(query, [key]).fetchone()
        if found is None:
            return None
        try:
            return self._read_table(dict(found))
        except BAD_ROW as error:
            raise DamagedError from error

    def _read_table(self, row: Row) -> ScoreTable[V]:
        """Raises if the row is damaged."""
        check_types(row, _TABLE_COLUMNS)
        check_number("speed", row["speed"], MIN_SPEED, MAX_SPEED)
        require(re.fullmatch(r"([0-9]{4}-[0-9]{2}-[0-9]{2})?", row["daily"]))
        return ScoreTable(row["key"], self.read_variant(row), row["speed"], row["daily"])

    def _rescue_table(self, row: Row) -> Row:
        require(self._owns(str(row["key"])))
        row = self.mend_table(with_defaults(row, _TABLE_COLUMNS, updated=0))
        self._read_table(row)
        return row

    def _check(self, row: Row) -> None:
        check_types(row, _SCORE_COLUMNS)
        require(self._owns(row["score_table"]) and row["score"] >= 0 and row["length"] >= 0)
        require(re.fullmatch(r"-?[0-9]{1,20}", row["seed"]))
        self.check_result(row)

    def _rescue(self, row: Row) -> Row:
        row = with_defaults(row, _SCORE_COLUMNS, player="", date="", assisted=0)
        self._check(row)
        return row

    def _replaying(self, of: ScoreTable[V]) -> Table:
        """A rescue that also plays again every game of one table."""

        def rescue(row: Row) -> Row:
            row = self._rescue(row)
            if row["score_table"] == of.key:
                self.replay_of(of, row).verify()
            return row

        return Table("scores", 1, _SCORE_COLUMNS, rescue, self.prefix)


def rescue_rules_for_absent_games(present: list[Table]) -> list[Table]:
    """Scores of a game that this copy of gridcade lacks are carried over, for one that has it."""
    prefixes = tuple(table.share for table in present if table.share)

    def rule(name: str, columns: Columns, key: str) -> Table:
        def rescue(row: Row) -> Row:
            check_types(row, columns)
            require(row[key].startswith(PREFIXED) and not row[key].startswith(prefixes))
            return row

        return Table(name, 1, columns, rescue, PREFIXED)

    return [
        rule("score_tables", _TABLE_COLUMNS, "key"),
        rule("scores", _SCORE_COLUMNS, "score_table"),
    ]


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
