"""The player's progress through a chapter. A collection without chapters is one chapter."""

from typing import NamedTuple

from gridcade._games.sokoban.library.level_facts import matches_par, note
from gridcade._games.sokoban.records import best_solutions
from gridcade._games.sokoban.records.level_solutions import par_for_player
from gridcade._ui.context import Context
from gridcade.sokoban import Collection

_LONGEST = 1000  # Levels. A longer collection shows no chapter progress.


class Chapter(NamedTuple):
    """How many of a chapter's levels are solved, and which chapter comes next."""

    name: str
    levels: int
    solved: int
    at_par: int
    next_name: str


def chapter_of(context: Context, levels: Collection, index: int) -> Chapter | None:
    if len(levels) > _LONGEST:
        return None
    names = [note(level, "chapter") for level in levels]
    own = [level for level, name in zip(levels, names, strict=True) if name == names[index]]
    playable = [level for level in own if not level.error]
    if len(playable) < 2:
        return None
    best = best_solutions.best_counts(context.store, playable)
    solved = [level for level in playable if level in best]
    pars = {level: par_for_player(context, level) for level in solved}
    at_par = sum(any(matches_par(pars[level], *c) for c in best[level]) for level in solved)
    next_name = next((name for name in names[index:] if name != names[index]), "")
    return Chapter(names[index] or levels.title, len(playable), len(solved), at_par, next_name)
