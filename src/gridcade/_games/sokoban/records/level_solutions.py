"""All of a level's solutions and snapshots: those in the store, and those in its own file."""

from collections.abc import Iterator

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import shown
from gridcade._games.sokoban.library.level_facts import par
from gridcade._games.sokoban.play.controls import game_after, in_sok
from gridcade._games.sokoban.records import snapshots
from gridcade._games.sokoban.records.snapshots import IN_FILE, Origin, StoredMoves
from gridcade._store.store import Store
from gridcade._ui.context import Context
from gridcade.sokoban import Level
from gridcade.sokoban._facade import (
    Line,
    as_solution,
    count_pushes,
    join,
    solution_snapshot,
    take_value,
    value_of,
)

_NAME_KEY = "named"  # Earlier exports have it for a name with a colon.
_NOWHERE = Origin()


def of_level(store: Store, level: Level) -> list[StoredMoves]:
    """List a level's solutions, fewest pushes first, and then its snapshots."""
    return joined(snapshots.of_level(store, level), level)


def joined(stored: list[StoredMoves], level: Level) -> list[StoredMoves]:
    """Merge `stored` with the moves in the level's file, sorted and without duplicates."""
    listed = stored + [kept for kept in in_file(level) if not any(map(kept.repeats, stored))]
    solved = sorted((kept for kept in listed if kept.solved), key=_pushes_then_moves)
    return solved + [kept for kept in listed if not kept.solved]


def in_file(
    level: Level, source: str = IN_FILE, origin: Origin = _NOWHERE
) -> Iterator[StoredMoves]:
    if not level.snapshots or level.error:
        return
    level_solver = value_of(level.notes.split("\n"), "solver")
    for snapshot in level.snapshots:
        # These lines are taken out of the notes, as an export writes them afresh.
        texts = snapshot.notes.split("\n")
        notes = [Line(*pair) for pair in enumerate(texts)]
        for key in ("solver", "date", _NAME_KEY):
            take_value(notes, key)
        makers = (value_of(texts, key) for key in ("solver", "player", "author"))
        solution = as_solution(level.rows, snapshot.moves)
        yield StoredMoves(
            level,
            solution or snapshot.moves,
            source,
            maker=next(filter(None, makers), level_solver) or None,
            date=value_of(texts, "date") or None,
            name=value_of(texts, _NAME_KEY) or snapshot.title,
            notes=join(notes),
            origin=origin,
            solved=solution is not None,
        )


def own_in_file(context: Context, level: Level) -> list[StoredMoves]:
    """Return the solutions in a level's file that the player has made or claimed."""

    def is_own(kept: StoredMoves) -> bool:
        player = context.settings.player
        if kept.is_own(player):
            return True
        stored = context.store.read(lambda db: snapshots.with_same_moves(db, kept)) or []
        # Finding the same moves as a nameless solution does not make it the player's.
        known = (old for old in stored if old.claimed or (old.maker and old.is_own(player)))
        return any(map(kept.repeats, known))

    return [kept for kept in in_file(level) if kept.solved and is_own(kept)]


def par_for_player(context: Context, level: Level) -> tuple[int, int] | None:
    """Return the level's par. The player's own solutions set none, even from its file."""
    return par(level, {kept.moves for kept in own_in_file(context, level)})


def lurd_of(kept: StoredMoves) -> str | None:
    """Return the moves as plain LURD, after any reverse-mode jump, or None if they are illegal."""
    if kept.solved:
        return kept.moves
    try:
        game = game_after(kept.level, kept.moves)
    except GridcadeError:
        return None
    return in_sok(game, game.lurd)


def name_of(kept: StoredMoves) -> str:
    """Return the name to show, or "" if it only repeats the move and push counts."""
    return "" if kept.name == solution_snapshot(kept.moves, "").title else shown(kept.name)


def summary(kept: StoredMoves, lurd: str | None, form: str = "{moves}/{pushes}") -> str:
    """Return the counts in this form, marked if they are no solution's. See `lurd_of`."""
    if lurd is None:
        return tr("does not fit")
    counts = form.format(moves=len(lurd.rpartition("]")[2]), pushes=count_pushes(lurd))
    if kept.reverse:
        return tr("{counts} in reverse", counts=counts)
    return counts if kept.solved else tr("{counts} so far", counts=counts)


def _pushes_then_moves(kept: StoredMoves) -> tuple[int, int]:
    return kept.pushes, len(kept.moves)
