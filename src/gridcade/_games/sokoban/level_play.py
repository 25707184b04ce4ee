"""One level in hand: moving by key, cursor or click, forwards or in reverse, with warnings."""

from gridcade._core.geometry import Direction, Point
from gridcade._games.sokoban.adviser import NextPush
from gridcade._games.sokoban.board import SokobanBoard
from gridcade.sokoban import BoxMoved, Event, Game, Rearranged, Won
from gridcade.sokoban._facade import BoxRoutes, Orientation, Pulling, dead_squares, lost_boxes, walk


class LevelPlay:
    """Cells and directions come in as they are shown. Call `settle` after any command."""

    def __init__(self, game: Game, warns: bool) -> None:
        self.forward = self.game = game
        self.board = SokobanBoard(game)
        self.lost: set[Point] = set()
        self.warns = warns
        self.hint: NextPush | None = None
        self._routes: BoxRoutes | None = None
        self._reverse: Pulling | None = None
        self._events: list[tuple[list[Event], bool]] = []
        self.check()

    @property
    def is_busy(self) -> bool:
        return bool(self.board.cursor or self._routes or self.hint)

    def settle(self, now: float) -> tuple[bool, bool]:
        """Show what was done. Returns whether the forward game changed, and if it is won."""
        is_won = any(Won() in events for events, _ in self._events[-1:])
        if is_won and isinstance(self.game, Pulling):
            solution = self.game.solution()
            self.toggle_reverse()
            self.game.restart()
            self.game.play(solution)
            self._events = [([Rearranged(), Won()], False)]
        done, self._events = [each for each in self._events if each[0]], []
        for events, undone in done:
            self.board.follow(events, now, undone)
        if done:
            self._routes = None
        if any(isinstance(e, BoxMoved | Rearranged) for events, _ in done for e in events):
            self.hint = None
            self.check()
        self.board.cursor = None if is_won else self.board.cursor
        self._mark()
        return bool(done) and self.game is self.forward, is_won

    def check(self) -> None:
        looks = self.warns and self.game is self.forward
        self.lost = lost_boxes(self.game.level, self.game.boxes) if looks else set()
        self._mark()

    def steer(self, way: Direction) -> None:
        level = self.board.shown.level
        if self.board.cursor is None:
            self.board.facing = way
            self._did(self.game.move(self.board.shown.real_way(way)))
        elif (
            0 <= (near := self.board.cursor.step(way)).x < level.width
            and 0 <= near.y < level.height
        ):
            self.board.cursor = near

    def touch(self, shown: Point, dropped: bool = False) -> None:
        """Pick up a box, send the one picked up to a square, or walk."""
        game, cell, routes = self.game, self.board.shown.real(shown), self._routes
        if routes and cell in routes.targets:
            self.follow(routes.moves(cell))
        elif dropped:
            return
        elif isinstance(game, Pulling):
            self._touch_in_reverse(game, cell)
        elif cell in game.boxes and cell in game.level.floor:
            self._routes = None if routes and routes.box == cell else BoxRoutes(game, cell)
        elif routes:
            self._routes = None
        else:
            self.follow(walk(game, cell) or [])

    def follow(self, ways: list[Direction]) -> None:
        for way in ways:
            if Won() in self._did(self.game.move(way)):
                break

    def put_down(self) -> None:
        """Drop the box if one is picked up, and else put the cursor and any hint away."""
        if not self._routes:
            self.board.cursor = self.hint = None
        self._routes = None

    def show_hint(self, hint: NextPush) -> None:
        self.hint, self._routes = hint, None

    def undo(self) -> bool:
        return bool(self._did(self.game.undo(), undone=True))

    def undo_push(self) -> None:
        """Back to just before the last push."""
        pushes = self.game.pushes
        while self.undo() and self.game.pushes == pushes and self.game.moves:
            pass

    def undo_deadlock(self) -> None:
        game = self.game
        while game is self.forward and game.pushes and lost_boxes(game.level, game.boxes):
            self.undo_push()

    def redo(self) -> None:
        self._did(self.game.redo())

    def restart(self) -> None:
        self._did(self.game.restart())

    def paste(self, moves: str) -> None:
        self.game.play(moves)
        self._did([Rearranged(), Won()] if self.game.won else [Rearranged()])

    def toggle_reverse(self) -> None:
        self._reverse = self._reverse or Pulling(self.forward.level)
        self._show(self._reverse if self.game is self.forward else self.forward)

    def toggle_grip(self) -> None:
        if isinstance(self.game, Pulling):
            self.game.gripping = not self.game.gripping

    def rotate(self) -> None:
        self._show(self.game, self.board.shown.turn.rotated())

    def mirror(self) -> None:
        self._show(self.game, self.board.shown.turn.mirrored())

    def _touch_in_reverse(self, game: Pulling, cell: Point) -> None:
        if game.pushes == 0 and cell in game.level.floor and cell not in game.boxes:
            # A solution may end anywhere, so until the first pull the player may jump.
            self._reverse = Pulling(game.original, cell)
            cursor = self.board.cursor
            self._show(self._reverse)
            self.board.cursor = cursor
            return
        gripping, game.gripping = game.gripping, False
        self.follow(walk(game, cell) or [])
        game.gripping = gripping

    def _show(self, game: Game, turn: Orientation | None = None) -> None:
        self.hint = self.hint if game is self.game else None
        self.game, self._routes = game, None
        self.board = SokobanBoard(game, turn or self.board.shown.turn)
        self.check()

    def _did(self, events: list[Event], undone: bool = False) -> list[Event]:
        self._events.append((events, undone))
        return events

    def _mark(self) -> None:
        marks = dict.fromkeys(self.lost, "lost")
        if routes := self._routes:
            dead = dead_squares(self.game.level) if self.warns else frozenset()
            marks |= {cell: "dead" if cell in dead else "target" for cell in routes.targets}
            marks[routes.box] = "picked"
        elif self.hint:
            marks |= {self.hint.target: "target", self.hint.box: "picked"}
        self.board.marks = {self.board.shown.shown(cell): mark for cell, mark in marks.items()}
