"""Adding a long run's results to a file that others may be changing too."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress

from gridcade._core.editing import Edit, TextFile
from gridcade._core.errors import GridcadeError
from gridcade._core.writing import rewrite_file
from gridcade.sokoban._formats.revising import LevelFile
from gridcade.sokoban._formats.sok_writer import SokWriter
from gridcade.sokoban._formats.sources import MAX_BYTES
from gridcade.sokoban._level import Level
from gridcade.sokoban._moves import plain_moves


class SolutionFile:
    def __init__(self, path: str, encoding: str | None) -> None:
        self.added = 0
        self.path = path
        self._file = LevelFile(b"", encoding)

    def add(self, solved: Sequence[Level]) -> None:
        """Each level's last snapshot goes to that level, wherever in the file it is by now.

        A level that is no longer there is put back at the end, as its solution needs it.
        """
        new, count = self._file, 0

        def change(data: bytes) -> bytes:
            nonlocal new, count
            if data != self._file.data:
                self._file = LevelFile(data, self._file.encoding)
            changed, missing = _places(self._file, solved)
            count = len(missing) + sum(
                len(level.snapshots) - len(self._file.levels[index].snapshots)
                for index, level in changed.items()
            )
            new = self._file.revised(changed, missing, self.path) if count else self._file
            return new.data

        rewrite_file(self.path, change, MAX_BYTES)
        self._file = new
        self.added += count


def append_levels(path: str, levels: Sequence[Level]) -> None:
    lines = "".join(map(SokWriter().level, levels)).split("\n")[:-1]

    def change(data: bytes) -> bytes:
        file = TextFile(data)
        end = len(file.lines)
        return file.encode(file.edited([Edit(end, end, lines)]))[0]

    rewrite_file(path, change, MAX_BYTES)


def _places(file: LevelFile, solved: Sequence[Level]) -> tuple[dict[int, Level], list[Level]]:
    indexes: dict[Level, list[int]] = {}  # The same board in a faulty level is another key.
    for index, level in enumerate(file.levels):
        indexes.setdefault(level, []).append(index)
    changed: dict[int, Level] = {}
    missing = []
    for level in solved:
        if level not in indexes:
            missing.append(level)
        solution = level.snapshots[-1]
        # Of several with one board, the first with its title that lacks the solution.
        same = indexes.get(level, [])
        for index in [n for n in same if file.levels[n].title == level.title] or same:
            old = changed.get(index, file.levels[index])
            if not _has_moves(old, solution.moves):
                changed[index] = dataclasses.replace(old, snapshots=(*old.snapshots, solution))
                break
    return changed, missing


def _has_moves(level: Level, moves: str) -> bool:
    for snapshot in level.snapshots:
        with suppress(GridcadeError):
            if plain_moves(snapshot.moves).lower() == moves.lower():
                return True
    return False
