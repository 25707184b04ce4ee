"""A game of Sokoban, as its painters show it."""

from gridcade import sokoban
from gridcade._core.geometry import Direction, Point, way_between
from gridcade._games.sokoban.hood import hood_marks, sokoban_exhibits
from gridcade._games.sokoban.turned import Turned
from gridcade._ui.board import Board
from gridcade._ui.view import Exhibit
from gridcade.sokoban._facade import Orientation


class SokobanBoard(Board):
    """A game with its marks and its cursor. Cells and events here are as `shown` has them."""

    terminal_painter = "gridcade._games.sokoban.terminal.painter:SokobanInTerminal"
    pixel_painter = "gridcade._games.sokoban.paint.pixels.painter:SokobanPainter"

    def __init__(self, game: sokoban.Game, turn: Orientation | None = None) -> None:
        super().__init__()
        self.game = game
        self.shown = Turned(game, turn or Orientation())
        self.facing = Direction.DOWN
        # lost, picked, target, dead or start; or of a hint, aim or the name of a direction.
        self.marks: dict[Point, str] = {}
        self.overlay: dict[Point, str] = {}  # From the hood: those, and both, first or second.
        self.cursor: Point | None = None

    @property
    def focus(self) -> Point:
        return self.cursor or self.shown.player

    def follow(self, events: list[sokoban.Event], now: float, undone: bool = False) -> None:
        for event in events:
            if isinstance(event, sokoban.Walked | sokoban.BoxMoved):
                event = type(event)(self.shown.shown(event.start), self.shown.shown(event.end))
            if isinstance(event, sokoban.Walked):
                # An undo walks backwards, like a film run in reverse.
                way = way_between(event.start, event.end)
                self.facing = way.opposite if undone else way
            self.news.add([event], now)

    def sound_of(self, event: object) -> str | None:
        match event:
            case sokoban.Won():
                return "win"
            case sokoban.BoxMoved(end=end):
                return "goal" if end in self.shown.level.goals else "push"
        return "step" if isinstance(event, sokoban.Walked) else None

    def watch(self, is_hood_open: bool) -> None:
        marks = hood_marks(self.game, self.shown.real_way(self.facing)) if is_hood_open else {}
        self.overlay = {self.shown.shown(cell): mark for cell, mark in marks.items()}

    def exhibits(self) -> tuple[Exhibit, ...]:
        return sokoban_exhibits(self.game, self.shown.real_way(self.facing))
