"""Snake's high scores: a table for each set of rules, map, speed and daily challenge."""

import hashlib
import json
import re
from contextlib import suppress
from typing import Any

from gridcade._games.snake.replays import SnakeReplay
from gridcade._games.snake.variant_data import variant_from_data, variant_to_data
from gridcade._games.snake.words import table_name
from gridcade._store.scores import Result, Score, Scores, ScoreTable
from gridcade._store.store import Store
from gridcade._store.tables import BAD_ROW, Row, require
from gridcade._ui.scoreboard import HighScores
from gridcade.snake import VARIANTS, Outcome, Rules
from gridcade.snake._facade import Variant, load_variant


def table_key(replay: SnakeReplay) -> str:
    data = variant_to_data(replay.variant)
    # Defaults are left out, so that an option added by a later release splits no table.
    usual = Rules()
    rules = {key: value for key, value in data["rules"].items() if value != getattr(usual, key)}
    parts = [data["name"], rules, float(replay.speed), replay.daily]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


class SnakeScores(Scores[Variant, SnakeReplay]):
    prefix = ""

    def table_of(self, replay: SnakeReplay) -> ScoreTable[Variant]:
        return ScoreTable(table_key(replay), replay.variant, replay.speed, replay.daily)

    def result_of(self, replay: SnakeReplay) -> Result:
        assert replay.outcome is not None, "only a finished game is ranked"
        return Result(replay.score, replay.length, replay.outcome, replay.seed)

    def replay_of(self, table: ScoreTable[Variant], row: Row) -> SnakeReplay:
        names = "moves", "score", "length", "outcome", "player", "date"
        replay = SnakeReplay(table.variant, int(row["seed"]), table.speed, daily=table.daily)
        return replay._replace(
            assisted=bool(row["assisted"]), **{name: row[name] for name in names}
        )

    def write_variant(self, variant: Variant) -> object:
        return variant_to_data(variant)

    def read_variant(self, row: Row) -> Variant:
        variant = variant_from_data(json.loads(row["variant"]))
        require(_key_for(row, variant) == row["key"] or _built_in_variant(row) is None)
        return variant

    def check_result(self, row: Row) -> None:
        require(re.fullmatch(r"[urdl.]*", row["moves"]))
        Outcome(row["outcome"])

    def mend_table(self, row: Row) -> Row:
        with suppress(*BAD_ROW):
            variant = self.read_variant(row)
            is_a_key = re.fullmatch(r"[0-9a-f]{32}", row["key"])
            return row if is_a_key else row | {"key": _key_for(row, variant)}
        if built_in := _built_in_variant(row):
            return row | {"variant": json.dumps(variant_to_data(built_in))}
        return row


SCORES = SnakeScores()


def own_best(store: Store, like: SnakeReplay) -> Score[SnakeReplay] | None:
    """The best game played without help in the table of `like`, if any has scored."""
    found = SCORES.best(store, SCORES.table_of(like), 1, with_assisted=False)
    return next((best for best in found if best.replay.score), None)


def best_of_the_day(store: Store, like: SnakeReplay) -> SnakeReplay | None:
    """Of the daily challenge that `like` is, at any speed."""
    query = (
        "SELECT speed FROM score_tables WHERE daily = ? AND typeof(speed) IN ('integer', 'real')"
    )
    speeds = store.read(lambda db: [row[0] for row in db.execute(query, [like.daily])]) or []
    bests = (own_best(store, like._replace(speed=speed)) for speed in speeds)
    return max((best.replay for best in bests if best), key=lambda game: game.score, default=None)


class SnakeScoreboard(HighScores[Variant, SnakeReplay]):
    def name_of(self, table: ScoreTable[Variant]) -> str:
        return table_name(table.variant, table.speed, table.daily)

    def fields_of(self, table: ScoreTable[Variant]) -> dict[str, Any]:
        ground = table.variant.rules.map
        about = {"variant": table.variant.name, "map": ground.title if ground else None}
        return about | {"speed": table.speed, "daily": table.daily or None}


def _key_for(row: Row, variant: Variant) -> str:
    return table_key(SnakeReplay(variant, 0, row["speed"], daily=row["daily"]))


def _built_in_variant(row: Row) -> Variant | None:
    """The key is a hash of the rules, so it can tell which they were."""
    variants = map(load_variant, VARIANTS)
    return next((each for each in variants if _key_for(row, each) == row["key"]), None)
