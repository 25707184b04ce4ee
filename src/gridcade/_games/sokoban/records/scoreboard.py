"""Sokoban's best solutions, as the scores list them."""

from collections.abc import Iterator

from gridcade._core.language import tr
from gridcade._games.sokoban.records import best_solutions
from gridcade._games.sokoban.records.snapshots import IMPORTED, StoredMoves
from gridcade._store.store import Store
from gridcade._ui.replays import Replay
from gridcade._ui.scoreboard import Listed, Scoreboard, ScoreList
from gridcade._ui.words import local_time, player

_MOST_SHOWN = 200


class BestSolutions(Scoreboard):
    """Sokoban's scoreboard: each solved level's best solutions."""

    def page_keys(self, store: Store) -> list[str]:
        return ["solutions"]

    def page(self, store: Store, key: str) -> ScoreList:
        distinct = dict.fromkeys(each.kept for each in best_solutions.recent(store, _MOST_SHOWN))
        games = [
            Listed(kept.id, kept.replay, {}, (kept.level.title or tr("Untitled"), *_cells(kept)))
            for kept in distinct
        ]
        return ScoreList(tr("Sokoban"), (tr("Level"), *_head()), games)

    def lists(self, store: Store, top: int) -> Iterator[ScoreList]:
        games = []
        for number, by, replay, kept in best_solutions.recent(store, -1):
            title, measure = replay.level.title, tr("Moves") if by == "moves" else tr("Pushes")
            fields = {"title": title, "best_by": by, "moves": len(replay.moves)}
            fields |= {"pushes": replay.pushes, "source": kept.source}
            games.append(Listed(number, replay, fields, (title, measure.lower(), *_cells(kept))))
        yield ScoreList(tr("Sokoban"), (tr("Title"), tr("Best by"), *_head()), games)

    def replay(self, store: Store, number: int) -> Replay | None:
        found = best_solutions.by_id(store, number)
        return found.replay if found else None


def maker(kept: StoredMoves) -> str:
    """Return the solver's name for display, marked if the solution is imported or assisted."""
    if kept.source == IMPORTED:
        return tr("{player} (imported)", player=kept.maker or tr("Unknown"))
    return player(kept.replay)


def _head() -> tuple[str, ...]:
    return tr("Moves"), tr("Pushes"), tr("Player"), tr("Date")


def _cells(kept: StoredMoves) -> tuple[str, ...]:
    return str(len(kept.moves)), str(kept.pushes), maker(kept), local_time(kept.replay.date)
