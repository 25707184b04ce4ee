"""Importing and exporting solutions as SOK files, and claiming imported ones as the player's."""

import os
import sqlite3
from collections import defaultdict
from typing import NamedTuple

from gridcade._core.errors import GridcadeError, shown_path
from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph
from gridcade._games.sokoban.records import best_solutions, level_solutions, snapshots
from gridcade._games.sokoban.records.snapshots import (
    ASSISTED,
    ASSISTED_NOTE,
    IMPORTED,
    Origin,
    StoredMoves,
)
from gridcade._ui.context import Context
from gridcade.sokoban import Collection, Level, Snapshot, save_collection
from gridcade.sokoban._facade import (
    check_holds_solutions,
    index_of,
    level_key,
    read_collection,
    solution_snapshot,
    value_of,
    warnings_of,
)

# A level's note in an export of many collections. A plain "Collection:" would be the whole file's.
_FROM = "From collection"


class _Imported(NamedTuple):
    """How many solutions and saved games an import added, and the older ones that it claimed."""

    solved: int
    saved: int
    claimed: list[StoredMoves]


def export_solutions(
    context: Context,
    file: str,
    only: Collection | None = None,
    everything: bool = False,
    only_mine: bool = False,
) -> str:
    """Write each level's best solutions, or `everything`, to a file. Returns a summary line."""
    check_holds_solutions(file)
    store, player = context.store, context.settings.player
    store.check()
    if everything:
        chosen = [k for k in snapshots.of_all_levels(store) if k.is_own(player) or not only_mine]
    else:
        chosen = best_solutions.to_export(store, player, only_mine)
    groups = defaultdict(list)
    for kept in chosen:
        is_unnamed = kept.is_own(player) and kept.maker == context.settings.login_name
        groups[level_key(kept.level)].append(kept._replace(maker=player) if is_unnamed else kept)
    if only is None:
        levels = [_with_its_collection(group) for group in groups.values()]
        title, author = tr("Solutions of {player}", player=player), ""
    else:
        keys = {index: key for key in groups for index in index_of(only).find(key)}
        levels = [_level_with(only[index], groups[keys[index]]) for index in sorted(keys)]
        title, author = only.title, only.author
    if not levels and only_mine and Claim(context, only).count:
        raise GridcadeError(tr("none of the solutions is yours; claim the imported ones first"))
    if not levels:
        raise GridcadeError(store.failure or tr("there are no solutions to export yet"))
    save_collection(Collection(tuple(levels), title=title, author=author), file)
    return trn(
        "Wrote the solutions of {count} level to {file}",
        "Wrote the solutions of {count} levels to {file}",
        len(levels),
        file=shown_path(file),
    )


class Import:
    """The solutions in a file, ready to import. `describe` says what `keep` would add.

    With `mine`, those that name no maker are the player's, even if they were imported before.
    """

    def __init__(self, context: Context, file: str, encoding: str | None = None) -> None:
        levels = read_collection(file, encoding)
        context.warn(warnings_of(levels))
        path = None if file == "-" else os.path.abspath(file)  # noqa: PTH100 - links stay as they are
        self._store, self._player = context.store, context.settings.player
        self._found: list[StoredMoves] = []
        for place, level in enumerate(levels, 1):
            collection = value_of(level.notes.split("\n"), _FROM.lower()) or levels.title
            self._found += level_solutions.in_file(level, IMPORTED, Origin(collection, path, place))
        self._store.check()

    @property
    def can_be_claimed(self) -> bool:
        return any(kept.can_be_claimed for kept in self._found)

    def describe(self, mine: bool = False) -> str | None:
        """Say what the import would do, or return None if it would change nothing."""

        def try_it(db: sqlite3.Connection) -> _Imported:
            db.execute("SAVEPOINT trial")
            done = self._insert(db, mine)
            db.execute("ROLLBACK TO trial")
            return done

        solved, saved, claimed = self._store.write_now(try_it)
        adds = tr(
            "This would add {solutions} and {saved_games}. Nothing of yours is replaced.",
            **_amounts(solved, saved),
        )
        return paragraph(adds if solved or saved else "", _would_claim(claimed)) or None

    def keep(self, mine: bool = False) -> str:
        solved, saved, claimed = self._store.write_now(lambda db: self._insert(db, mine))
        of_games = trn("{count} saved game was new.", "{count} saved games were new.", saved)
        return paragraph(
            trn(
                "Read the solutions of {count} level.",
                "Read the solutions of {count} levels.",
                len({kept.origin.place for kept in self._found}),
            ),
            trn("{count} solution was new.", "{count} solutions were new.", solved),
            "" if all(kept.solved for kept in self._found) else of_games,
            _has_claimed(claimed) if claimed else "",
        )

    def _insert(self, db: sqlite3.Connection, mine: bool) -> _Imported:
        new, claimed = [], list[StoredMoves]()
        for kept in self._found:
            if mine and kept.can_be_claimed:
                same = snapshots.with_same_moves(db, kept)
                unclaimed = [old for old in same if old.can_be_claimed]
                snapshots.claim(db, unclaimed, self._player)
                claimed += unclaimed
                new.append(kept._replace(maker=self._player, claimed=True))
            else:
                # It stays the player's own if they later change their name.
                new.append(kept._replace(claimed=kept.maker == self._player))
        solved = snapshots.insert(db, *(kept for kept in new if kept.solved))
        saved = snapshots.insert(db, *(kept for kept in new if not kept.solved))
        return _Imported(solved, saved, claimed)


class Claim:
    """Marks imported solutions as the player's own. `describe` says which, and `keep` does it.

    It takes those that name no maker, or else `maker`, for all levels or `only` some.
    """

    def __init__(
        self, context: Context, only: Collection | None = None, maker: str | None = None
    ) -> None:
        self._store, self._player = context.store, context.settings.player
        where = "source = ? AND NOT claimed AND maker IS ? COLLATE NOCASE"
        values = IMPORTED, maker
        found = self._store.read(lambda db: list(snapshots.select(db, where, values))) or []
        self._found = [k for k in found if only is None or level_key(k.level) in index_of(only)]
        self.count = len(self._found)

    def describe(self) -> str:
        return _would_claim(self._found) or tr("There is nothing to claim.")

    def keep(self) -> str:
        if not self._found:
            return self.describe()
        self._store.write_now(lambda db: snapshots.claim(db, self._found, self._player))
        return _has_claimed(self._found)


def _would_claim(found: list[StoredMoves]) -> str:
    if not found:
        return ""
    return tr("This would claim {solutions} and {saved_games} as yours.", **_amounts_in(found))


def _has_claimed(found: list[StoredMoves]) -> str:
    return tr("Claimed {solutions} and {saved_games} as yours.", **_amounts_in(found))


def _amounts_in(found: list[StoredMoves]) -> dict[str, str]:
    solved = sum(kept.solved for kept in found)
    return _amounts(solved, len(found) - solved)


def _amounts(solved: int, saved: int) -> dict[str, str]:
    return {
        "solutions": trn("{count} solution", "{count} solutions", solved),
        "saved_games": trn("{count} saved game", "{count} saved games", saved),
    }


def _with_its_collection(chosen: list[StoredMoves]) -> Level:
    name = " ".join(chosen[0].origin.collection.split())
    return _level_with(chosen[0].level, chosen, f"{_FROM}: {name}" if name else "")


def _level_with(level: Level, chosen: list[StoredMoves], notes: str = "") -> Level:
    moves = tuple(map(_snapshot, snapshots.replayed(chosen, level)))
    return Level(level.rows, title=level.title, author=level.author, notes=notes, snapshots=moves)


def _snapshot(kept: StoredMoves) -> Snapshot:
    notes, title = [], kept.name
    if kept.maker:
        notes.append(f"Solver: {kept.maker}")
    if kept.date:
        notes.append(f"Date: {kept.date}")
    if kept.source == ASSISTED:
        notes.append(ASSISTED_NOTE)
    if kept.notes:
        notes.append(kept.notes)
    if not kept.solved:
        return Snapshot(kept.moves, title, "\n".join(notes))
    snapshot = solution_snapshot(kept.moves, "\n".join(notes))
    return snapshot._replace(title=title or snapshot.title)
