"""What the painters need to draw a Sokoban game: its orientation, marks and teaching overlay."""

from functools import cached_property

from gridcade import sokoban
from gridcade._core.geometry import Direction, Point, way_between
from gridcade._core.language import tr
from gridcade._games.sokoban.description import CELL_NAMES, Description
from gridcade._ui.board import Board
from gridcade._ui.teaching.diagrams import Exhibit, Heading
from gridcade._ui.teaching.hood import cell_list
from gridcade._ui.view import Text
from gridcade.sokoban import Game
from gridcade.sokoban._facade import Orientation, dead_squares, next_move, reachable


class TurnedGame:
    """A rotated or mirrored view of a game. The game itself is not changed."""

    def __init__(self, game: Game, turn: Orientation) -> None:
        self.turn = turn
        self._game = game
        self._is_plain = turn == Orientation()
        self.level = game.level if self._is_plain else turn.level(game.level)
        self._boxes: tuple[frozenset[Point], frozenset[Point]] = frozenset(), frozenset()

    @property
    def player(self) -> Point:
        return self.shown(self._game.player)

    @property
    def boxes(self) -> frozenset[Point]:
        boxes = self._game.boxes
        if not self._is_plain and boxes != self._boxes[0]:
            self._boxes = boxes, frozenset(map(self.shown, boxes))
        return boxes if self._is_plain else self._boxes[1]

    @cached_property
    def description(self) -> Description:
        return Description(self.level)

    def at(self, cell: Point) -> str:
        return self._game.at(cell if self._is_plain else self.real(cell))

    def shown(self, cell: Point) -> Point:
        return self.turn.point(cell, self._game.level)

    def real(self, cell: Point) -> Point:
        return self.turn.back(cell, self._game.level)

    def real_way(self, way: Direction) -> Direction:
        return way_between(self.real(Point(0, 0)), self.real(Point(0, 0).step(way)))


class SokobanBoard(Board):
    """A game with its marks and cursor. Its cells are in display coordinates, after any turn."""

    terminal_painter = "gridcade._games.sokoban.paint.terminal:SokobanInTerminal"
    pixel_painter = "gridcade._games.sokoban.paint.pixels.painter:SokobanPainter"

    def __init__(self, game: sokoban.Game, turn: Orientation | None = None) -> None:
        super().__init__()
        self.game = game
        self.shown = TurnedGame(game, turn or Orientation())
        self.facing = Direction.DOWN
        # A mark is lost, picked, target, dead or start. A hint uses aim and direction names.
        self.marks: dict[Point, str] = {}
        self.overlay: dict[Point, str] = {}  # The "how it works" marks; see `hood_marks`.
        self.cursor: Point | None = None

    @property
    def focus(self) -> Point:
        return self.cursor or self.shown.player

    @property
    def players(self) -> tuple[Point, ...]:
        """Where to draw the player. Only a student's faulty code makes more than one, or none."""
        return (self.shown.player,)

    def follow(self, events: list[sokoban.Event], now: float, undone: bool = False) -> None:
        for event in events:
            if isinstance(event, sokoban.Walked | sokoban.BoxMoved):
                event = type(event)(self.shown.shown(event.start), self.shown.shown(event.end))
            if isinstance(event, sokoban.Walked):
                # An undo walks backwards, like a film run in reverse.
                way = way_between(event.start, event.end)
                self.facing = way.opposite if undone else way
            self.news.add([event], now)

    def describe(self) -> tuple[str, ...]:
        return self.shown.description.lines(self.shown.player, self.shown.boxes, self.focus)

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


def hood_marks(game: Game, way: Direction) -> dict[Point, str]:
    _, (first, second) = next_move(game, way)
    region, dead = reachable(game) - {game.player}, dead_squares(game.level) - {game.player}
    marks = dict.fromkeys(region, "target") | dict.fromkeys(dead, "dead")
    return marks | dict.fromkeys(dead & region, "both") | {first: "first", second: "second"}


def sokoban_exhibits(game: Game, way: Direction) -> tuple[Exhibit, ...]:
    move, checked = next_move(game, way)
    region, dead = reachable(game), dead_squares(game.level)
    things = [
        tr(CELL_NAMES[game.at(cell) if cell in game.level.floor else "#"]) for cell in checked
    ]
    verdict = tr("So a box moves.") if move.isupper() else tr("So the player walks.")
    return (
        Heading(tr("The next move checks two cells")),
        *(Text(f"{n + 1}  {cell_list([checked[n]])}  {things[n]}") for n in range(2)),
        Text(verdict, "good") if move else Text(tr("So nothing moves."), "bad"),
        Text(""),
        Heading(tr("Reachable: {count} (dots)", count=len(region))),
        Text(tr("A flood fill from the player, which stops at walls and boxes."), "quiet"),
        Text(""),
        Heading(tr("Dead squares: {count} (crosses)", count=len(dead))),
        Text(tr("No box can get from these to a goal. They never change."), "quiet"),
    )
