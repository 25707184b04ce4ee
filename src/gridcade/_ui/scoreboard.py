"""A game's results, as the Scores screen and `gridcade scores` show them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from gridcade._core.language import tr
from gridcade._store.scores import Scores, ScoreTable
from gridcade._store.store import Store
from gridcade._ui.replays import Replay
from gridcade._ui.words import local_time, player

_MOST_SHOWN = 10


class Listed(NamedTuple):
    """One game in a table of results."""

    number: int
    replay: Replay
    fields: dict[str, Any]  # For --json, besides those that every game has.
    cells: tuple[str, ...]


class ScoreList(NamedTuple):
    """One table of results, for the Scores screen or for `gridcade scores`."""

    name: str
    head: tuple[str, ...]
    games: list[Listed]


class Scoreboard(ABC):
    """Gives one game's results to the Scores screen and to `gridcade scores`."""

    @abstractmethod
    def page_keys(self, store: Store) -> list[str]:
        """The keys of its pages, with the one played last first."""

    @abstractmethod
    def page(self, store: Store, key: str) -> ScoreList: ...

    @abstractmethod
    def lists(self, store: Store, top: int) -> Iterator[ScoreList]: ...

    @abstractmethod
    def replay(self, store: Store, number: int) -> Replay | None: ...


V = TypeVar("V")
R = TypeVar("R", bound=Replay)


class HighScores(Scoreboard, Generic[V, R]):
    """The scoreboard of a game that is ranked by its score."""

    def __init__(self, scores: Scores[V, R]) -> None:
        self._scores = scores

    @abstractmethod
    def name_of(self, table: ScoreTable[V]) -> str: ...

    def fields_of(self, table: ScoreTable[V]) -> dict[str, Any]:
        """What `gridcade scores --json` says of the table, in each of its rows."""
        return {}

    def page_keys(self, store: Store) -> list[str]:
        return self._scores.table_keys(store)

    def page(self, store: Store, key: str) -> ScoreList:
        table = self._scores.table(store, key)
        games = self._listed(store, table, _MOST_SHOWN) if table else []
        name = self.name_of(table) if table else tr("Damaged")
        return ScoreList(name, ("#", *_head()), games)

    def lists(self, store: Store, top: int) -> Iterator[ScoreList]:
        for key in self.page_keys(store):
            if table := self._scores.table(store, key):
                games = self._listed(store, table, top)
                yield ScoreList(self.name_of(table), (tr("Rank"), *_head()), games)

    def replay(self, store: Store, number: int) -> Replay | None:
        found = self._scores.by_id(store, number)
        return found.replay if found else None

    def _listed(self, store: Store, table: ScoreTable[V], most: int) -> list[Listed]:
        games = []
        for rank, (number, replay) in enumerate(self._scores.best(store, table, most), 1):
            score, length, outcome, _ = self._scores.result_of(replay)
            fields = {"rank": rank, "score": score, "length": length, "outcome": outcome}
            cells = str(rank), str(score), str(length), player(replay), local_time(replay.date)
            games.append(Listed(number, replay, self.fields_of(table) | fields, cells))
        return games


def _head() -> tuple[str, ...]:
    return tr("Score"), tr("Length"), tr("Player"), tr("Date")
