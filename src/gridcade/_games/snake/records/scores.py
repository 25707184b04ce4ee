"""Snake's high scores: a table for each set of rules, map, speed and daily challenge."""

import hashlib
import json
import re
from typing import Any

from gridcade._core.language import tr
from gridcade._games.snake.records.bests import SCORE_PREFIX
from gridcade._games.snake.records.replays import SnakeReplay
from gridcade._games.snake.records.variant_data import (
    USUAL_OPTIONS,
    variant_from_data,
    variant_to_data,
)
from gridcade._games.snake.words import table_name
from gridcade._store.fields import Row, require
from gridcade._store.scores import Score, ScoreFields, Scores, ScoreTable
from gridcade._store.store import Store
from gridcade._ui.scoreboard import HighScores
from gridcade.snake import Outcome
from gridcade.snake._facade import Variant


def table_key(replay: SnakeReplay) -> str:
    data = variant_to_data(replay.variant)
    # Defaults are left out, so that a new option in a later release does not change old keys.
    rules = {key: value for key, value in data["rules"].items() if value != USUAL_OPTIONS[key]}
    parts = [data["name"], rules, float(replay.speed), replay.daily]
    digest = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
    return SCORE_PREFIX + digest[:32]


class SnakeScores(Scores[Variant, SnakeReplay]):
    """Turns Snake's replays into rows of the high scores, and back."""

    prefix = SCORE_PREFIX

    def table_of(self, replay: SnakeReplay) -> ScoreTable[Variant]:
        return ScoreTable(table_key(replay), replay.variant, replay.speed, replay.daily)

    def result_of(self, replay: SnakeReplay) -> ScoreFields:
        assert replay.outcome is not None, "only a finished game is ranked"
        return ScoreFields(replay.score, replay.length, replay.outcome, replay.seed)

    def replay_of(self, table: ScoreTable[Variant], row: Row) -> SnakeReplay:
        require(re.fullmatch(r"[urdl.]*", row["moves"]))
        names = "moves", "score", "length", "player", "date"
        replay = SnakeReplay(table.variant, int(row["seed"]), table.speed, daily=table.daily)
        return replay._replace(
            outcome=Outcome(row["outcome"]).value,
            assisted=bool(row["assisted"]),
            **{name: row[name] for name in names},
        )

    def write_variant(self, variant: Variant) -> object:
        return variant_to_data(variant)

    def read_variant(self, row: Row) -> Variant:
        return variant_from_data(json.loads(row["variant"]))


SCORES = SnakeScores()


def own_best(store: Store, like: SnakeReplay) -> Score[SnakeReplay] | None:
    """Return the best unassisted game in the same score table as `like`, if any has scored."""
    found = SCORES.best(store, SCORES.table_of(like), 1, with_assisted=False)
    return next((best for best in found if best.replay.score), None)


def best_of_the_day(store: Store, like: SnakeReplay) -> SnakeReplay | None:
    """Return the best game, at any speed, of the same daily challenge as `like`."""
    query = "SELECT speed FROM score_tables WHERE daily = ?"
    speeds = store.read(lambda db: [row[0] for row in db.execute(query, [like.daily])]) or []
    bests = (own_best(store, like._replace(speed=speed)) for speed in speeds)
    return max((best.replay for best in bests if best), key=lambda game: game.score, default=None)


def count_of(replay: SnakeReplay) -> int:
    """A finished game's score, or its length where that is what the variant counts."""
    return replay.length if replay.variant.look.counter == "length" else replay.score


def best_text(best: SnakeReplay) -> str:
    return tr("Your best with these rules at this speed is {best}.", best=count_of(best))


class SnakeScoreboard(HighScores[Variant, SnakeReplay]):
    """Snake's tables, as the scores screen and `gridcade scores` show them."""

    def name_of(self, table: ScoreTable[Variant]) -> str:
        return table_name(table.variant, table.speed, table.daily)

    def fields_of(self, table: ScoreTable[Variant]) -> dict[str, Any]:
        ground = table.variant.rules.map
        about = {"variant": table.variant.name, "map": ground.title if ground else None}
        return about | {"speed": table.speed, "daily": table.daily or None}
