"""The internal API of the Sokoban rules, for the rest of gridcade.

None of it is promised to users. Nothing outside this package imports any other private module.
"""

from typing import TYPE_CHECKING

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction, Point
from gridcade.sokoban import _import_late
from gridcade.sokoban._deadlocks import dead_squares, lost_boxes
from gridcade.sokoban._game import RESTART, Game
from gridcade.sokoban._identity import LevelIndex, level_key, turned_moves
from gridcade.sokoban._level import Collection, refusal, solution_snapshot
from gridcade.sokoban._moves import (
    as_solution,
    count_box_changes,
    count_box_lines,
    count_pushes,
    counts,
    optimal_note,
    plain_moves,
)
from gridcade.sokoban._paths import BoxRoutes, reachable, walk
from gridcade.sokoban._reverse import Pulling, is_reverse
from gridcade.sokoban._symmetry import Orientation

if TYPE_CHECKING:
    from gridcade.sokoban._formats.converting import (
        check_holds_solutions,
        check_reads_back,
        converted,
    )
    from gridcade.sokoban._formats.notes import Line, join, take_value, value_of
    from gridcade.sokoban._formats.reading import read_collection, read_levels
    from gridcade.sokoban._formats.revising import (
        LevelFile,
        SolutionFile,
        append_levels,
        written_anew,
    )
    from gridcade.sokoban._formats.sok_writer import SokWriter
    from gridcade.sokoban._formats.sources import ARCHIVE_START, MAX_BYTES, MAX_FILES
    from gridcade.sokoban._generator.request import LevelRequest, distinct
    from gridcade.sokoban._generator.requirements import DIFFICULTIES
    from gridcade.sokoban._solver import Metric, hush_slow_warning
    from gridcade.sokoban._solver.batch import run_batch
    from gridcade.sokoban._solver.diagnosis import Deadlock, diagnose
    from gridcade.sokoban._solver.limits import MEMORY_LIMIT, TIME_LIMIT, Limits
else:
    __getattr__ = _import_late(
        globals(),
        *("_formats.notes", "_formats.sources", "_formats.reading", "_formats.sok_writer"),
        *("_formats.converting", "_formats.revising", "_solver.limits", "_solver", "_solver.batch"),
        *("_generator.requirements", "_solver.diagnosis", "_generator.request"),
    )

__all__ = [
    "ARCHIVE_START",
    "DIFFICULTIES",
    "MAX_BYTES",
    "MAX_FILES",
    "MEMORY_LIMIT",
    "RESTART",
    "TIME_LIMIT",
    "BoxRoutes",
    "Deadlock",
    "LevelFile",
    "LevelRequest",
    "Limits",
    "Line",
    "Metric",
    "Orientation",
    "Pulling",
    "SokWriter",
    "SolutionFile",
    "append_levels",
    "as_solution",
    "boxes_to_go",
    "check_holds_solutions",
    "check_reads_back",
    "converted",
    "count_box_changes",
    "count_box_lines",
    "count_pushes",
    "counts",
    "dead_squares",
    "diagnose",
    "distinct",
    "file_titles",
    "history_of",
    "hush_slow_warning",
    "index_of",
    "is_reverse",
    "join",
    "level_key",
    "lost_boxes",
    "next_move",
    "optimal_note",
    "plain_moves",
    "reachable",
    "read_collection",
    "read_levels",
    "refusal",
    "restore_history",
    "run_batch",
    "solution_snapshot",
    "take_value",
    "turned_moves",
    "value_of",
    "walk",
    "warnings_of",
    "written_anew",
]


def boxes_to_go(game: Game) -> int:
    """Return how many boxes are not on a goal, in constant time."""
    return game._boxes_to_go


def file_titles(collection: Collection) -> dict[str, str]:
    """Return the title, or "", of each file of an archive or a folder, by the file's name."""
    return dict(collection._files)


def history_of(game: Game) -> tuple[str, int]:
    """Return every move and restart, and how many are done. The rest can be redone."""
    return game._saved()


def restore_history(game: Game, history: str, done: object) -> None:
    """Replay in a new game what `history_of` returned. Raises if a move is impossible."""
    game._restore(history, done)


def index_of(collection: Collection) -> LevelIndex:
    """Return the index that finds a collection's levels by key. It is built when needed."""
    return collection._by_key


def next_move(game: Game, direction: Direction) -> tuple[str, tuple[Point, Point]]:
    """Return a move's LURD letter ("" if it is blocked) and the two cells that decide it."""
    return game._letter_for(direction), game._deciding_cells(direction)


def warnings_of(collection: Collection) -> tuple[GridcadeError, ...]:
    """Return the warnings about text that looked like part of a level but was not read as one."""
    return collection._warnings
