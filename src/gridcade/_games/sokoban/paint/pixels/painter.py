"""The pixel painters that animate a game of Sokoban, and draw a level in the editor."""

import math
from collections import deque
from itertools import product
from typing import NamedTuple

from gridcade._core import geometry
from gridcade._core.colours import darker, lighter
from gridcade._core.geometry import Direction, Point
from gridcade._editor.pixels import DrawingPainter
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._games.sokoban.paint.pixels import art
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.effects import Burst, draw_bursts
from gridcade._pixels.image import Image
from gridcade._pixels.painter import PixelPainter
from gridcade._pixels.rect import XY, Rect
from gridcade._pixels.tiles import mark, wall
from gridcade._pixels.viewport import CellGroup, Ground, Viewport, viewport
from gridcade.sokoban import BoxMoved, Rearranged, Walked

_CELLS_A_SECOND = 9
# The animation speeds up with the length of its queue, so it soon catches up with fast typing.
_HURRY = 11
_ZOOM_STEP = 1.25
_FOLLOW_RATE = 9


class Slide(NamedTuple):
    """One step of the player, with the move of the box if it is a push or a pull."""

    walk: Walked
    box: BoxMoved | None = None


class Slides:
    """The queue of moves that have been made but not yet shown. The game never waits for them."""

    def __init__(self, board: SokobanBoard) -> None:
        self._board = board
        self._read = board.news.count
        self._time = 0.0
        self.pending: deque[Slide] = deque()
        self.share = 0.0  # The progress of the first pending slide, from 0 to 1.

    def advance(self, now: float, pace: float) -> list[Slide]:
        """Queue any new moves, advance the animation to `now`, and return the finished slides."""
        for when, event in self._board.news.since(self._read):
            if isinstance(event, Walked):
                if not self.pending:
                    self._time, self.share = when, 0.0
                self.pending.append(Slide(event))
            elif isinstance(event, BoxMoved) and self.pending:
                self.pending[-1] = self.pending[-1]._replace(box=event)
            elif isinstance(event, Rearranged):
                self.pending.clear()
        self._read = self._board.news.count
        behind = len(self.pending) - self.share
        self.share += (now - self._time) * pace * max(_CELLS_A_SECOND, _HURRY * (behind - 0.5))
        self._time = now
        finished = []
        while self.pending and self.share >= 1:
            finished.append(self.pending.popleft())
            self.share -= 1
        return finished

    def player(self) -> XY:
        return self._between(self.pending[0].walk) if self.pending else self._board.shown.player

    def sliding_box(self) -> XY | None:
        box = self.pending[0].box if self.pending else None
        return self._between(box) if box else None

    def resting_boxes(self) -> frozenset[Point]:
        """Return the cells of the boxes that are not sliding, before any queued pushes."""
        boxes = self._board.shown.boxes
        pushes = [slide.box for slide in self.pending if slide.box]
        if not pushes:
            return boxes
        resting = set(boxes)
        for push in reversed(pushes):
            resting.discard(push.end)
            resting.add(push.start)
        if sliding := self.pending[0].box:
            resting.discard(sliding.start)
        return frozenset(resting)

    def _between(self, move: Walked | BoxMoved) -> XY:
        (x0, y0), (x1, y1) = move.start, move.end
        return x0 + (x1 - x0) * self.share, y0 + (y1 - y0) * self.share


class SokobanPainter(PixelPainter):
    """Draws a level in play, zoomed and scrolled to suit its size."""

    board: SokobanBoard

    def __init__(self, board: SokobanBoard, behind: str, whole: bool) -> None:
        super().__init__(board, behind, whole)
        self._ground = Ground(self._paint)
        self._slides = Slides(board)
        self._bursts: list[Burst] = []
        self._crates: dict[bool, CellGroup] = {}  # Those at rest and in view, by whether on a goal.
        self._crates_key: object = None
        self._cell = 1
        self._look_at: XY = board.focus
        self._panned_at: Point | None = None  # Where the player stood when the view was dragged.
        self._time = -math.inf

    @property
    def size(self) -> tuple[int, int]:
        return self.board.shown.level.width, self.board.shown.level.height

    def zoom(self, notches: int) -> bool:
        self.notches = self.notches + notches if notches else 0
        return True

    def pan(self, dx: float, dy: float) -> bool:
        self._look_at = self._look_at[0] - dx / self._cell, self._look_at[1] - dy / self._cell
        self._panned_at = self.board.focus
        return True

    def draw(self, canvas: Canvas, area: Rect) -> Viewport:
        self._celebrate(canvas.now, canvas.pace)
        if canvas.is_calm:
            self._slides.pending.clear()
        if self._slides.pending:
            canvas.moving = True
        view = self._view(canvas, area)
        image, size, goals = canvas.image, view.cell, self.board.shown.level.goals
        image.clip(view.shown)
        self._ground.draw(image, view)
        for on_goal, crates in self._resting_crates(view).items():
            crates.draw(image, view, art.crate(size, on_goal))
        if sliding := self._slides.sliding_box():
            on_goal = (round(sliding[0]), round(sliding[1])) in goals
            image.stamp(art.crate(size, on_goal), *view.centre(*sliding))
        if not self._slides.pending and self.board.shown.player in goals:
            image.stamp(art.goal_corners(size), *view.centre(*self.board.shown.player))
        if self.board.players:
            self._draw_player(image, view)
        for double in self.board.players[1:]:
            image.stamp(art.player(size, Direction.DOWN, 0, False), *view.centre(*double))
        marks = [] if self._slides.pending else [*(self.board.overlay | self.board.marks).items()]
        for cell, kind in marks + ([(self.board.cursor, "cursor")] if self.board.cursor else []):
            image.stamp(mark(size, kind), *view.centre(*cell))
        image.clip(None)
        draw_bursts(canvas, view, self._bursts)
        return view

    def _resting_crates(self, view: Viewport) -> dict[bool, CellGroup]:
        """Return the still crates in view. There may be 1,000, so the answer is cached."""
        boxes, goals = self._slides.resting_boxes(), self.board.shown.level.goals
        x0, y0 = view.cell_at(*view.shown.topleft)
        x1, y1 = view.cell_at(view.shown.right, view.shown.bottom)
        if self._crates_key != (key := (x0, y0, x1, y1, boxes)):
            seen = boxes & set(product(range(x0, x1 + 1), range(y0, y1 + 1)))
            groups = {False: seen - goals, True: seen & goals}
            self._crates = {on_goal: CellGroup([*cells]) for on_goal, cells in groups.items()}
            self._crates_key = key
        return self._crates

    def _celebrate(self, now: float, pace: float) -> None:
        game = self.board.shown
        for slide in self._slides.advance(now, pace):
            if slide.box and slide.box.end in game.level.goals:
                self._bursts.append(Burst(now, slide.box.end, ("box on goal", "#ffffff"), 10, 0.9))
            if self.board.game.won and not self._slides.pending:
                colours = "accent", "box on goal", "goal"
                for n, box in enumerate(sorted(game.boxes)[:12]):
                    self._bursts.append(Burst(now + n * 0.06, box, colours, 18, 1.8, 0.8))

    def _draw_player(self, image: Image, view: Viewport) -> None:
        slides, facing, stride, pushing = self._slides, self.board.facing, 0, False
        if slides.pending:
            walk, box = slides.pending[0]
            if 0.15 < slides.share < 0.85:
                stride = 1 if sum(walk.start) % 2 else -1
            pushing = box is not None
            # The player faces a box that moves with them, whether it is pushed or undone.
            target = box.start if box else walk.end
            if box or len(slides.pending) > 1:
                ways = (way for way in Direction if walk.start.step(way) == target)
                # In a pull that is undone, the box is two cells ahead.
                facing = next(ways, facing.opposite)
        image.stamp(art.player(view.cell, facing, stride, pushing), *view.centre(*slides.player()))

    def _view(self, canvas: Canvas, area: Rect) -> Viewport:
        level = self.board.shown.level
        fitting = max(1, min(area.width // level.width, area.height // level.height, canvas.px(84)))
        usual = fitting if fitting >= canvas.px(17) or self.whole else canvas.px(26)
        least = math.floor(math.log(fitting / usual, _ZOOM_STEP))
        most = math.ceil(math.log(canvas.px(84) / usual, _ZOOM_STEP))
        self.notches = min(most, max(least, self.notches))
        self._cell = cell = max(fitting, round(usual * _ZOOM_STEP**self.notches))
        if self._panned_at != self.board.focus:
            self._panned_at = None
            self._follow(canvas, area)
        view = viewport(area, self.size, cell, self._look_at)
        if self._panned_at:
            self._look_at = view.position_at(*area.center)
        return view

    def _follow(self, canvas: Canvas, area: Rect) -> None:
        """Scroll smoothly towards the player once they leave the middle of the view."""
        # The time step is capped, or the view would jump after a pause between frames.
        share = 1 - math.exp(-_FOLLOW_RATE * min(0.03, canvas.now - self._time))
        share, self._time = 1.0 if canvas.is_calm else share, canvas.now
        eased = []
        for at, player, room in zip(
            self._look_at, self.board.cursor or self._slides.player(), area.size, strict=True
        ):
            slack = room / self._cell / 6
            gap = min(max(at, player - slack), player + slack) - at
            is_far = abs(gap) * self._cell > 1
            if is_far:
                canvas.moving = True
            eased.append(at + gap * (share if is_far else 1))
        self._look_at = eased[0], eased[1]

    def _paint(self, chunk: Image, cells: geometry.Rect, size: int) -> None:
        level = self.board.shown.level
        floor, walls = level.floor, level.walls
        chunk.fill(self.behind)
        # With a rim of cells, since floor reaches a little way under the walls' rounded corners.
        corners = {
            Point(cells.x + x, cells.y + y): (x * size, y * size)
            for y in range(-1, cells.height + 1)
            for x in range(-1, cells.width + 1)
        }
        tiles = [(cell, corner) for cell, corner in corners.items() if cell in floor]
        shade, under = darker("floor", 0.22), Rect(0, 0, size, size).inflate(size // 2, size // 2)
        for _, corner in tiles:
            chunk.fill(shade, under.move(*corner))
        tones = "floor", lighter("floor", 0.035)
        for (x, y), (left, top) in tiles:
            shadow = size // 8 if (x, y - 1) in walls else 0
            chunk.fill(tones[(x + y) % 2], Rect(left, top + shadow, size, size - shadow))
        for cell, corner in corners.items():
            if cell in walls and cells.contains(*cell):
                chunk.put(wall(walls, cell, size, "wall", bricks=True), corner)
            elif cell in level.goals:
                chunk.put(art.goal(size), corner)


class LevelDrawingPainter(DrawingPainter):
    """Draws a level in the editor: its goals, crates and player."""

    has_bricks = True

    def sprites(self, char: str, size: int) -> list[Image]:
        sprites = [art.goal(size)] if char in ".*+" else []
        if char in "$*":
            sprites.append(art.crate(size, char == "*"))
        if char in "@+":
            sprites.append(art.player(size, Direction.DOWN, 0, False))
        if char not in " .$*@+":
            sprites.append(mark(size, "dead"))
        return sprites
