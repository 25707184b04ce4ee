"""A Snake map in the editor."""

import os
from collections import Counter
from pathlib import Path
from string import digits

from gridcade._app.editing.document import Brush, Document, Problem
from gridcade._app.editing.drawing import Drawing
from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_text, split_lines
from gridcade._core.geometry import Point
from gridcade._core.language import later, tr
from gridcade._core.text import sentence
from gridcade.snake import Game, Map, load_map
from gridcade.snake._map import FOREIGN_SUFFIXES, map_rows
from gridcade.snake._variant import Variant, load_variant

_TURNED = {">": "v", "v": "<", "<": "^"}


class SnakeMap(Document):
    game = "snake"
    blank = "."
    brushes = (
        Brush(later("Obstacle"), "#"),
        Brush(later("Ground"), "."),
        Brush(later("Snake"), ">v<^", spreads=False),
        Brush(later("Food"), "*"),
        Brush(later("Portal"), digits, spreads=False),
    )

    def __init__(self, path: str | None) -> None:
        super().__init__(path)
        self.wraps = False  # For tests of the map only: its file does not say.
        self._stored: Drawing | None = None
        self._comments: list[str] = []
        text = read_text(path, 1 * MB) if path and os.path.exists(path) else ""  # noqa: PTH110
        if self.path and text.strip():
            self._stored = Drawing(tuple(map_rows(load_map(self.path))))
            self._comments = [line for line in split_lines(text) if line.lstrip().startswith(";")]

    def check_name(self, path: str) -> None:
        if Path(path).suffix.lower() in (*FOREIGN_SUFFIXES, ".sok", ".xsb", ".slc", ".toml"):
            self.check_suffix(path, ".map")

    def stored(self, index: int) -> Drawing | None:
        return self._stored

    def new(self) -> Drawing:
        return Drawing(("." * 24,) * 18)

    def contents(self, path: str) -> bytes:
        self.check_name(path)
        text = "\n".join([*self._comments, *self.sheet(0).drawing.rows, ""])
        try:
            Map.from_text(text)
        except GridcadeError as error:
            raise GridcadeError(error.cause) from None
        return text.encode(errors="replace")

    def variant(self, drawing: Drawing) -> Variant:
        variant, ground = load_variant("arcade"), Map.from_text("\n".join(drawing.rows))
        rules = variant.rules.replace(map=ground, edge="wrap" if self.wraps else "wall")
        return variant._replace(title=later("Test"), rules=rules)

    def paint(self, drawing: Drawing, cells: list[Point], brush: Brush, lifts: bool) -> Drawing:
        """A start that is painted again turns, and only after a full turn goes."""
        if lifts:
            own = (cell for cell in cells if drawing.at(cell) in brush.chars)
            return drawing.changed({cell: _TURNED.get(drawing.at(cell), ".") for cell in own})
        if brush.chars != digits:
            return drawing.changed(dict.fromkeys(cells, brush.chars[0]))
        ends = _portal_ends(drawing)
        wanted = [d for count in (1, 0) for d in digits if ends[d] == count]
        return drawing.changed({cells[-1]: wanted[0]} if wanted else {})

    def problem(self, drawing: Drawing) -> Problem | None:
        if odd := "".join(d for d, count in _portal_ends(drawing).items() if count != 2):
            return Problem(tr("A portal needs a second end."), drawing.find(odd))
        try:
            game = Game(self.variant(drawing).rules, seed=0)
        except GridcadeError as error:
            return Problem(sentence(error.cause))
        reached = {game._field.points[cell] for cell in game._arena}
        if sealed := set(drawing.find(".*>v<^")) - reached:
            return Problem(tr("The snake cannot reach the marked cells."), sealed, False)
        return None

    def pasted(self, text: str) -> tuple[str, ...]:
        return tuple(map_rows(Map.from_text(text)))


def _portal_ends(drawing: Drawing) -> Counter[str]:
    return Counter(map(drawing.at, drawing.find(digits)))
