"""A Sokoban position in words, for a player who cannot see the board."""

from functools import lru_cache
from itertools import groupby

from gridcade._core.geometry import Direction, Point
from gridcade._core.language import language, later, tr
from gridcade.sokoban import Level

CELL_NAMES = {
    "#": later("a wall"),
    " ": later("floor"),
    ".": later("a goal"),
    "$": later("a box"),
    "*": later("a box on a goal"),
    "@": later("the player"),
    "+": later("the player on a goal"),
}


class Description:
    """Describes the positions of one level. A move costs only the rows that it changes."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._rows = [
            "".join(self._fixed(Point(x, y)) for x in range(level.width))
            for y in range(level.height)
        ]
        self._boxes: frozenset[Point] = frozenset()  # Those that `_rows` has.
        self._position: object = None
        self._lines: tuple[str, ...] = ()

    def lines(self, player: Point, boxes: frozenset[Point], focus: Point) -> tuple[str, ...]:
        """Return what is at and round `focus`, and then each row from left to right."""
        if (position := (player, boxes, focus, language())) != self._position:
            if boxes is not self._boxes:
                for cell in boxes ^ self._boxes:
                    self._rows[cell.y] = self._with(cell, "$*" if cell in boxes else "")
                self._boxes = boxes
            rows = self._rows.copy()
            rows[player.y] = self._with(player, "@+")
            in_words = (_row(number, row, language()) for number, row in enumerate(rows, 1))
            self._position, self._lines = position, (_surroundings(rows, focus), *in_words)
        return self._lines

    def _with(self, cell: Point, piece: str) -> str:
        """Return a cell's row with a piece there, or none. Its second character is for a goal."""
        row, char = self._rows[cell.y], self._fixed(cell)
        return row[: cell.x] + (piece[char == "."] if piece else char) + row[cell.x + 1 :]

    def _fixed(self, cell: Point) -> str:
        return "." if cell in self._level.goals else " " if cell in self._level.floor else "#"


def _surroundings(rows: list[str], cell: Point) -> str:
    def name(x: int, y: int) -> str:
        is_inside = 0 <= y < len(rows) and 0 <= x < len(rows[y])
        return tr(CELL_NAMES[rows[y][x] if is_inside else "#"])

    return tr(
        "Row {row}, column {column}: {here}. Up: {up}. Down: {down}. Left: {left}. Right: {right}.",
        row=cell.y + 1,
        column=cell.x + 1,
        here=name(*cell),
        **{way.name.lower(): name(*cell.step(way)) for way in Direction},
    )


@lru_cache(maxsize=1024)
def _row(number: int, row: str, language: str) -> str:
    """Name a row's cells, with a count for each run. `language` is only for the cache."""
    runs = ((tr(CELL_NAMES[char]), len(list(run))) for char, run in groupby(row))
    cells = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in runs)
    return tr("Row {row}: {cells}.", row=number, cells=cells)
