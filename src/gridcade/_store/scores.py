"""High scores, for any game that is ranked by its score."""

import json
import re
import sqlite3
import time
from abc import ABC, abstractmethod
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from gridcade._core.options import MAX_SPEED, MIN_SPEED, check_number
from gridcade._store.fields import BAD_ROW, Row, require, usable
from gridcade._store.replay_file import Stored
from gridcade._store.store import Store

_NOTE_TABLE = """
    INSERT INTO score_tables (key, variant, speed, daily, updated) VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET variant = excluded.variant, speed = excluded.speed,
        daily = excluded.daily, updated = excluded.updated
"""
_ADD_SCORE = """
    INSERT OR IGNORE INTO scores
        (game, score_table, score, length, outcome, player, date, assisted, seed, moves)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
"""

V = TypeVar("V")
R = TypeVar("R", bound=Stored)


class ScoreTable(NamedTuple, Generic[V]):
    """A table of high scores. It ranks the games of one variant at one speed."""

    key: str
    variant: V
    speed: float = 1  # Moves a second, in a game that has a clock.
    daily: str = ""  # The date, if the table is of one day's challenge.


class ScoreFields(NamedTuple):
    """How a finished game went, as a row of the scores holds it."""

    score: int  # The highest ranks first, and none is negative.
    length: int  # Of the snake, or else of the game in moves.
    outcome: str
    seed: int = 0


class Score(NamedTuple, Generic[R]):
    """A row of the high scores: its id, and the game that it records."""

    id: int
    replay: R


class Scores(ABC, Generic[V, R]):
    """Stores and reads one game's high scores. `V` is its kind of variant, and `R` of replay."""

    prefix: str  # How the keys of its tables start: "game/NAME/".

    @abstractmethod
    def table_of(self, replay: R) -> ScoreTable[V]: ...

    @abstractmethod
    def result_of(self, replay: R) -> ScoreFields: ...

    @abstractmethod
    def replay_of(self, table: ScoreTable[V], row: Row) -> R:
        """Make a replay of a row of the scores, or raise if the row makes no sense.

        The row has the fields of a `ScoreFields`, and player, date, assisted and moves.
        """

    @abstractmethod
    def write_variant(self, variant: V) -> object:
        """Convert a variant to JSON data."""

    @abstractmethod
    def read_variant(self, row: Row) -> V:
        """Parse the variant from the JSON text in `row["variant"]`. Raises if it is invalid."""

    def insert(self, db: sqlite3.Connection, game_id: str, replay: R) -> None:
        key, variant, speed, daily = self.table_of(replay)
        row = key, json.dumps(self.write_variant(variant)), speed, daily, time.time()
        db.execute(_NOTE_TABLE, row)
        score, length, outcome, seed = self.result_of(replay)
        who = replay.player, replay.date, replay.assisted
        db.execute(
            _ADD_SCORE, [game_id, key, score, length, outcome, *who, str(seed), replay.moves]
        )

    def table_keys(self, store: Store) -> list[str]:
        """The keys of this game's tables, with the one played last first."""
        query = "SELECT key FROM score_tables WHERE key GLOB ? || '*' ORDER BY updated DESC"
        return store.read(lambda db: [key for (key,) in db.execute(query, [self.prefix])]) or []

    def table(self, store: Store, key: str) -> ScoreTable[V] | None:
        return store.read(lambda db: self._find_table(db, key))

    def best(
        self, store: Store, of: ScoreTable[V], most: int, with_assisted: bool = True
    ) -> list[Score[R]]:
        only = "" if with_assisted else "AND NOT assisted"
        query = f"SELECT * FROM scores WHERE score_table = ? {only} ORDER BY score DESC, id"

        def find(db: sqlite3.Connection) -> list[Score[R]]:
            with closing(db.execute(query, [of.key])) as rows:
                return list(islice(usable(rows, partial(self._read_score, of)), most))

        return store.read(find) or []

    def by_id(self, store: Store, id: int) -> Score[R] | None:
        """Return the score with this id, if replaying its moves gives the recorded result."""

        def find(db: sqlite3.Connection) -> Score[R] | None:
            row = db.execute("SELECT * FROM scores WHERE id = ?", [id]).fetchone()
            if row is None or not row["score_table"].startswith(self.prefix):
                return None
            of = self._find_table(db, row["score_table"])
            return next(usable([row], partial(self._read_score, of)), None) if of else None

        score = store.read(find)
        try:
            if score:
                score.replay.verify()
        except BAD_ROW:
            return None
        return score

    def _find_table(self, db: sqlite3.Connection, key: str) -> ScoreTable[V] | None:
        query = "SELECT key, variant, speed, daily FROM score_tables WHERE key = ?"
        return next(usable(db.execute(query, [key]), self._read_table), None)

    def _read_table(self, row: Row) -> ScoreTable[V]:
        check_number("speed", row["speed"], MIN_SPEED, MAX_SPEED)
        require(re.fullmatch(r"([0-9]{4}-[0-9]{2}-[0-9]{2})?", row["daily"]))
        return ScoreTable(row["key"], self.read_variant(row), row["speed"], row["daily"])

    def _read_score(self, of: ScoreTable[V], row: Row) -> Score[R]:
        return Score(row["id"], self.replay_of(of, row))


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
