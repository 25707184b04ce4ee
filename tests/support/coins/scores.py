"""The high scores of Coins. Its variant is its path, and it has no speed and no seed."""

import json

from gridcade._store.fields import Row
from gridcade._store.scores import ScoreFields, Scores, ScoreTable
from gridcade._ui.scoreboard import HighScores

from .replays import CoinReplay
from .rules import PATH


class CoinScores(Scores[str, CoinReplay]):
    prefix = "game/coins/"

    def table_of(self, replay: CoinReplay) -> ScoreTable[str]:
        return ScoreTable(key=f"{self.prefix}plain", variant=PATH)

    def result_of(self, replay: CoinReplay) -> ScoreFields:
        return ScoreFields(score=replay.score, length=len(replay.moves), outcome="done")

    def replay_of(self, table: ScoreTable[str], row: Row) -> CoinReplay:
        return CoinReplay(row["moves"], row["score"], row["player"], row["date"])

    def write_variant(self, variant: str) -> object:
        return variant

    def read_variant(self, row: Row) -> str:
        return str(json.loads(row["variant"]))


class CoinScoreboard(HighScores[str, CoinReplay]):
    def name_of(self, table: ScoreTable[str]) -> str:
        return "Coins"
