"""The player's progress through a chapter. A collection without chapters is one chapter."""

from typing import NamedTuple

from gridcade._games.sokoban.library.level_facts import matches_par, note
from gridcade._games.sokoban.records import best_solutions
from gridcade._store.store import Store
from gridcade.sokoban import Collection

_LONGEST = 1000  # Levels. A longer collection shows no chapter progress.


class Chapter(NamedTuple):
    """How many of a chapter's levels are solved, and which chapter comes next."""

    name: str
    levels: int
    solved: int
    at_par: int
    next_name: str


def chapter_of(store: Store, levels: Collection, index: int) -> Chapter | None:
    if len(levels) > _LONGEST:
        return None
    names = [note(level, "chapter") for level in levels]
    own = [level for level, name in zip(levels, names, strict=True) if name == names[index]]
    playable = [level for level in own if not level.error]
    if len(playable) < 2:
        return None
    best = best_solutions.best_counts(store, playable)
    solved = [level for level in playable if level in best]
    at_par = sum(1 for level in solved if any(matches_par(level, *c) for c in best[level]))
    next_name = next((name for name in names[index:] if name != names[index]), "")
    return Chapter(names[index] or levels.title, len(playable), len(solved), at_par, next_name)
