"""The controls of one level: moving by key, cursor or click, undo, reverse mode and warnings."""

from collections.abc import Collection
from contextlib import suppress
from enum import Enum, auto
from itertools import pairwise

from gridcade._core.errors import GridcadeError
from gridcade._core.geometry import Direction, Point, way_between
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._games.sokoban.play.deadlock_warning import DeadlockWarning
from gridcade._games.sokoban.play.hints import NextPush
from gridcade._games.sokoban.play.timeline import Timeline
from gridcade.sokoban import BoxMoved, Event, Game, Level, Rearranged, Won
from gridcade.sokoban._facade import (
    BoxRoutes,
    Orientation,
    Pulling,
    count_pushes,
    dead_squares,
    is_reverse,
    walk,
)

_UNDONE_FOR_SLIDER = 10


class Touch(Enum):
    """What a click on a square does, or Enter with the cursor on it."""

    SEND_BOX = auto()
    PICK_UP = auto()
    LET_GO = auto()
    JUMP = auto()
    STAY = auto()  # It is the player's own square.
    WALK = auto()
    NOTHING = auto()


def game_after(level: Level, moves: str) -> Game:
    """Play a snapshot's moves, forward or reverse, and return the game. Raises if illegal."""
    if is_reverse(moves):
        return Pulling.from_sok(level, moves)
    game = Game(level)
    game.play(moves)
    return game


def in_sok(game: Game, lurd: str) -> str:
    """Return moves in SOK notation, where a reverse game starts with the player's jump."""
    return game.jump + lurd if isinstance(game, Pulling) else lurd


class LevelPlay:
    """One level as it is being played, with its forward game, its reverse game and its board.

    Cells and directions come in as they are shown. Call `settle` after any command.
    """

    def __init__(self, game: Game, warns: bool) -> None:
        self.forward = self.game = game
        self.board = SokobanBoard(game)
        self.warning = DeadlockWarning(game)
        self.warns = warns
        self.hint: NextPush | None = None
        self._routes: BoxRoutes | None = None
        self.at_cursor = Touch.NOTHING
        self.reverse: Pulling | None = None
        self.shows_slider = False
        self._slid_line = ""
        self._timelines = {game: Timeline(game)}
        self._events: list[tuple[list[Event], bool]] = []
        self.check()

    @property
    def is_busy(self) -> bool:
        return bool(self.board.cursor or self._routes or self.hint)

    @property
    def targets(self) -> Collection[Point] | None:
        """The squares that the box in hand can be sent to, or None if no box is picked up."""
        return self._routes.targets if self._routes else None

    @property
    def timeline(self) -> Timeline:
        return self._timelines[self.game]

    @property
    def position(self) -> str:
        """The moves that lead to what is shown, as SOK writes a snapshot."""
        return in_sok(self.game, self.game.lurd)

    def take_left_lines(self) -> list[str]:
        """Return and clear the abandoned move sequences, forward and reverse, in SOK notation."""
        lines = []
        for game, timeline in self._timelines.items():
            lines += [in_sok(game, line) for line in timeline.left_lines]
            timeline.left_lines = []
        return lines

    def settle(self, now: float) -> tuple[bool, bool]:
        """Update the board after a command. Returns (anything changed, the level was just won)."""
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
            self._update_timeline()
        if any(isinstance(e, BoxMoved | Rearranged) for events, _ in done for e in events):
            self.hint = None
            self.check()
        cursor = self.board.cursor = None if self.game.won else self.board.cursor
        self.at_cursor = self._touch_at(self.board.shown.real(cursor)) if cursor else Touch.NOTHING
        self._mark()
        return bool(done), is_won

    def check(self) -> None:
        self.warning.update(is_shown=self.warns and self.game is self.forward)
        self._mark()

    def steer(self, way: Direction) -> None:
        board = self.board
        if board.cursor is None:
            board.facing = way
            self._queue_events(self.game.move(board.shown.real_way(way)))
            return
        level, near = board.shown.level, board.cursor.step(way)
        if 0 <= near.x < level.width and 0 <= near.y < level.height:
            board.cursor = near

    def touch(self, shown: Point, dropped: bool = False) -> None:
        """Pick up a box, send the one picked up to a square, or walk."""
        game, cell, routes = self.game, self.board.shown.real(shown), self._routes
        match self._touch_at(cell):
            case Touch.SEND_BOX if routes:
                self._take_steps(routes.steps(cell))
            case _ if dropped:
                pass
            case Touch.PICK_UP:
                self._routes = BoxRoutes(game, cell, isinstance(game, Pulling))
            case Touch.LET_GO:
                self._routes = None
            case Touch.JUMP:
                self._start_reverse_at(cell)
            case Touch.WALK:
                self.follow(walk(game, cell) or [])

    def grab(self, shown: Point) -> bool:
        """Pick up the box on a cell to drag it, and return whether there is one."""
        if shown not in self.board.shown.boxes:
            return False
        self._routes = None
        self.touch(shown)
        return True

    def use_cursor(self) -> None:
        """Bring out the cursor, or click where it is. On the player, that puts it away again."""
        board = self.board
        if board.cursor is None:
            board.cursor = board.shown.player
        elif self.at_cursor is Touch.STAY:
            board.cursor = None
        else:
            self.touch(board.cursor)

    def follow(self, ways: list[Direction]) -> None:
        """Walk these steps as one action to undo. In reverse mode no box comes along."""
        self._take_steps([(way, False) for way in ways])

    def put_down(self) -> None:
        """Drop the box if one is picked up. Otherwise hide the cursor and any hint."""
        if not self._routes:
            self.board.cursor = self.hint = None
        self._routes = None

    def show_hint(self, hint: NextPush) -> None:
        self.hint, self._routes = hint, None

    def undo(self) -> None:
        for _ in range(self.timeline.moves_to_undo()):
            self._undo_move()

    def undo_push(self) -> None:
        """Undo to just before the last push."""
        pushes = self.game.pushes
        while self._undo_move() and self.game.pushes == pushes and self.game.moves:
            pass

    def undo_deadlock(self) -> None:
        if self.game is self.forward:
            while self.warning.is_lost():
                self.undo_push()
            self.warning.go_on_undoing()

    def redo(self) -> None:
        for _ in range(self.timeline.moves_to_redo()):
            self._queue_events(self.game.redo())

    def seek(self, moves: int) -> None:
        """Undo or redo until `moves` moves are made. Reaching the end is not a new win."""
        game, self._slid_line = self.game, self.timeline.line
        self.shows_slider = bool(self._slid_line)
        if game.moves != moves:
            self._queue_events([Rearranged()])
        while game.moves > moves:
            game.undo()
        while game.moves < moves:
            game.redo()

    def load(self, moves: str) -> None:
        """Replace the current moves, noting them as abandoned. Raises if `moves` are illegal."""
        loaded = game_after(self.forward.level, moves)
        if not isinstance(loaded, Pulling):
            self._show(self.forward)
        elif self.reverse and self.reverse.level == loaded.level:
            self._show(self.reverse)
        else:
            self._start_reverse_at(loaded.level.player)
        lurd = loaded.lurd
        with suppress(GridcadeError):  # What follows a * is there to redo, if it fits.
            lurd = game_after(self.forward.level, moves.replace("*", "")).lurd
        if count_pushes(line := self.timeline.line) and not lurd.startswith(line):
            self.timeline.left_lines.append(line)
        self.game.restart()
        self.game.play(lurd)
        self._queue_events([Rearranged()])
        self.timeline.update()
        self.seek(0 if loaded.won else loaded.moves)

    def restart(self) -> None:
        self._queue_events(self.game.restart())

    def paste(self, moves: str) -> None:
        """Play pasted moves from the current position, or load them if they are a reverse game."""
        if is_reverse(moves):
            self.load(moves)
            return
        start = self.timeline.done
        self.game.play(moves)
        self.timeline.join_since(start)
        self._queue_events([Rearranged(), Won()] if self.game.won else [Rearranged()])

    def toggle_reverse(self) -> None:
        self.reverse = self.reverse or Pulling(self.forward.level)
        self._show(self.reverse if self.game is self.forward else self.forward)
        if self.reverse.moves:
            self._queue_events([Rearranged()])  # To save which mode is in play.

    def restore_reverse(self, saved: Pulling, is_shown: bool) -> None:
        self.reverse = saved
        self._timelines[saved] = Timeline(saved)
        if is_shown:
            self._show(saved)

    def toggle_grip(self) -> None:
        if isinstance(self.game, Pulling):
            self.game.gripping = not self.game.gripping

    def rotate(self) -> None:
        self._show(self.game, self.board.shown.turn.rotated())

    def mirror(self) -> None:
        self._show(self.game, self.board.shown.turn.mirrored())

    def _touch_at(self, cell: Point) -> Touch:
        game, routes = self.game, self._routes
        is_floor = cell in game.level.floor
        if game.won:
            return Touch.NOTHING
        if routes and cell in routes.targets:
            return Touch.SEND_BOX
        if is_floor and cell in game.boxes and not (routes and routes.box == cell):
            return Touch.PICK_UP
        if routes:
            return Touch.LET_GO
        if cell == game.player:
            return Touch.STAY
        if is_floor and isinstance(game, Pulling) and not count_pushes(self.timeline.line):
            return Touch.JUMP  # A solution may end anywhere, so this is free until the first pull.
        return Touch.WALK if is_floor and walk(game, cell) else Touch.NOTHING

    def _start_reverse_at(self, cell: Point) -> None:
        if self.reverse:
            self._timelines[self.reverse].leave_all()
        self.reverse, cursor = Pulling(self.forward.level, cell), self.board.cursor
        self._show(self.reverse)
        self.board.cursor = cursor
        self._queue_events([Rearranged()])

    def _take_steps(self, steps: list[tuple[Direction, bool]]) -> None:
        game, start = self.game, self.timeline.done
        for way, pulls in steps:
            events = game.step(way, pulls) if isinstance(game, Pulling) else game.move(way)
            if Won() in self._queue_events(events):
                break
        self.timeline.join_since(start)

    def _undo_move(self) -> bool:
        return bool(self._queue_events(self.game.undo(), undone=True))

    def _update_timeline(self) -> None:
        """Update the timeline. The slider shows after many undos, until a new move is made."""
        timeline = self.timeline
        timeline.update()
        if len(timeline.line) - self.game.moves >= _UNDONE_FOR_SLIDER:
            self.shows_slider = True
        elif timeline.line != self._slid_line:
            self.shows_slider = False
        self._slid_line = timeline.line

    def _show(self, game: Game, turn: Orientation | None = None) -> None:
        self.hint = self.hint if game is self.game else None
        self.game, self._routes = game, None
        self.shows_slider = False
        if game not in self._timelines:
            self._timelines[game] = Timeline(game)
        self.board = SokobanBoard(game, turn or self.board.shown.turn)
        self.check()

    def _queue_events(self, events: list[Event], undone: bool = False) -> list[Event]:
        self._events.append((events, undone))
        return events

    def _mark(self) -> None:
        marks, shown = self.warning.marks(), self.board.shown.shown
        if self.game is self.reverse and self.game.player != self.forward.level.player:
            marks[self.forward.level.player] = "start"
        if routes := self._routes:
            warns = self.warns and self.game is self.forward
            dead = dead_squares(self.game.level) if warns else frozenset()
            marks |= {cell: "dead" if cell in dead else "target" for cell in routes.targets}
            marks[routes.box] = "picked"
        elif self.hint:
            for cell, after in pairwise(self.hint.path):
                marks[cell] = way_between(shown(cell), shown(after)).value
            marks |= {self.hint.target: "aim", self.hint.box: "picked"}
        self.board.marks = {shown(cell): mark for cell, mark in marks.items()}
