"""Editing Snake maps: their brushes, their checks, and reading and writing their files."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from string import digits

from gridcade._core.editing import Edit, TextFile
from gridcade._core.encoding import decode
from gridcade._core.errors import GridcadeError
from gridcade._core.files import MB, read_bytes, read_text, split_lines, tidy
from gridcade._core.geometry import Point
from gridcade._core.language import later, tr
from gridcade._core.rng import fresh_seed
from gridcade._core.text import sentence
from gridcade._core.writing import is_same_file, rewrite_file, write_file
from gridcade._editor.document import Brush, Document, Problem, is_missing_or_empty
from gridcade._editor.drawing import Drawing, DrawingBoard
from gridcade._editor.outline import Sheet
from gridcade._games.snake.records.replays import SnakeReplay
from gridcade._games.snake.screens.chosen_rules import remember_map
from gridcade._games.snake.solo.attempt import Attempt
from gridcade._games.snake.solo.play import SnakePlay
from gridcade._games.snake.speed import Speed
from gridcade._ui.context import Context
from gridcade._ui.screen import Screen
from gridcade.snake import Game, Map, load_map
from gridcade.snake._facade import FOREIGN_SUFFIXES, Variant, arena_of, load_variant, map_rows

_TURNED = {">": "v", "v": "<", "<": "^"}
_MOST_BYTES = 1 * MB


class MapDrawing(DrawingBoard):
    """The board on which the editor shows a map."""

    terminal_painter = "gridcade._games.snake.paint.terminal.painter:MapDrawingInTerminal"
    pixel_painter = "gridcade._games.snake.paint.pixels.painter:MapDrawingPainter"


class SnakeMap(Document):
    """A map file that is open in the editor."""

    game = "snake"
    blank = "."
    board_type = MapDrawing
    file_name = "field.map"
    start_label = later("A new Snake map")
    unnamed_label = later("New map")
    ready = later("The map is ready to play.")
    brushes = (
        Brush(later("Obstacle"), "#"),
        Brush(later("Ground"), "."),
        Brush(later("Snake"), ">v<^", spreads=False),
        Brush(later("Food"), "*"),
        Brush(later("Portal"), digits, spreads=False),
    )

    def __init__(self, path: str | None, encoding: str | None = None) -> None:
        super().__init__(path)
        self._stored: Drawing | None = None
        self._data = read_bytes(path, _MOST_BYTES) if path and os.path.exists(path) else b""  # noqa: PTH110
        if self.path and decode(self._data).strip():
            self._stored = Drawing(tuple(map_rows(load_map(self.path))))
        if self.path and Path(self.path).suffix.lower() in FOREIGN_SUFFIXES:
            self._data = b""

    @classmethod
    def recognises_name(cls, path: str) -> bool:
        """Whether a file should open as a map. Some Sokoban levels are in .map files too."""
        suffix = Path(path).suffix.lower()
        return suffix == ".map" if is_missing_or_empty(path) else suffix in FOREIGN_SUFFIXES

    @classmethod
    def recognises_content(cls, path: str) -> bool:
        with suppress(GridcadeError):
            load_map(path)
            return True
        # Recognise a broken map too, or it would open as a Sokoban level with no player.
        with suppress(GridcadeError):
            lines = split_lines(read_text(path, _MOST_BYTES))
            text = "".join(line for line in lines if not line.lstrip().startswith(";"))
            return not "".join(lines).strip() or ("." in text and set(text).isdisjoint("@$+PpX&"))
        return False

    def offer_for_play(self, context: Context) -> None:
        if self.path:
            remember_map(context, self.path)

    def option_label(self) -> str:
        """Return the label of the edge option, which applies only to test games."""
        if self.is_option_on:
            return later("Test with walls at the edges")
        return later("Test with edges that wrap")

    def play_test(self, context: Context, drawing: Drawing, won: Callable[[str], None]) -> Screen:
        variant = self.variant(drawing)
        speed = Speed(context.settings.speed_for(variant.rules.speed))
        replay = SnakeReplay(variant, fresh_seed(), speed.counted)
        return SnakePlay(Attempt(context, replay, is_trial=True), speed)

    def check_name(self, path: str) -> None:
        if Path(path).suffix.lower() in (*FOREIGN_SUFFIXES, ".sok", ".xsb", ".slc", ".toml"):
            self.check_suffix(path, ".map")

    def stored(self, sheet: Sheet) -> Drawing | None:
        return self._stored

    def new(self) -> Drawing:
        return Drawing(("." * 24,) * 18)

    def place_of(self, saved: Drawing | None, now: Drawing, index: int) -> Sheet | None:
        with suppress(GridcadeError):
            if self._stored and self._stored.rows == self.pasted("\n".join(now.rows))[0].rows:
                return None
        return Sheet(0)

    def write(self, path: str) -> None:
        drawing = self.history(Sheet(0)).now
        try:
            Map.from_text("\n".join(drawing.rows))
        except GridcadeError as error:
            raise GridcadeError(error.cause) from None
        if self.path and is_same_file(path, self.path):
            rewrite_file(path, lambda data: _with_rows(data, drawing.rows), _MOST_BYTES)
        else:
            write_file(path, _with_rows(self._data, drawing.rows), _MOST_BYTES, replace=True)
        self._data, self._stored = read_bytes(path, _MOST_BYTES), drawing

    def variant(self, drawing: Drawing) -> Variant:
        variant, ground = load_variant("arcade"), Map.from_text("\n".join(drawing.rows))
        rules = variant.rules.replace(map=ground, edge="wrap" if self.is_option_on else "wall")
        return variant._replace(title=later("Test"), rules=rules)

    def paint(self, drawing: Drawing, cells: list[Point], brush: Brush, lifts: bool) -> Drawing:
        """Paint cells. With `lifts`, erase them, or rotate a start until it has turned fully."""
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
        if sealed := set(drawing.find(".*>v<^")) - arena_of(game):
            return Problem(tr("The snake cannot reach the marked cells."), sealed, False)
        return None

    def pasted(self, text: str) -> list[Drawing]:
        return [Drawing(tuple(map_rows(Map.from_text(text))))]


def _portal_ends(drawing: Drawing) -> Counter[str]:
    return Counter(map(drawing.at, drawing.find(digits)))


def _with_rows(data: bytes, rows: tuple[str, ...]) -> bytes:
    """Put new rows in a map file's text, in place of the old, so that comments stay put."""
    file = TextFile(data)
    texts = [tidy(line).strip() for line in file.lines]
    drawn = [at for at, text in enumerate(texts) if text and not text.startswith(";")]
    span = range(drawn[0], drawn[-1] + 1) if drawn else range(len(texts), len(texts))
    places = [at for at in span if not texts[at].startswith(";")]
    edits = [Edit(at, at + 1, rows[number : number + 1]) for number, at in enumerate(places)]
    edits.append(Edit(span.stop, span.stop, rows[len(places) :]))
    return file.encode(file.edited(edits))[0]
