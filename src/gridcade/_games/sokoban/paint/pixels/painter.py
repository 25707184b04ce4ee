"""The pixel painters that draw a game of Sokoban and a level in the editor."""

import math

from gridcade._core import geometry
from gridcade._core.colours import darker, lighter
from gridcade._core.geometry import Direction, Point
from gridcade._editor.pixels import DrawingPainter
from gridcade._games.sokoban.board import SokobanBoard
from gridcade._games.sokoban.paint.pixels import art
from gridcade._games.sokoban.paint.pixels.slides import Slides
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.effects import Burst, draw_bursts
from gridcade._pixels.image import Image
from gridcade._pixels.painter import PixelPainter
from gridcade._pixels.rect import XY, Pixel, Rect
from gridcade._pixels.tiles import mark, wall
from gridcade._pixels.viewport import Ground, Viewport, viewport

_ZOOM_STEP = 1.25
_FOLLOW_RATE = 9


class SokobanPainter(PixelPainter):
    """Draws a level in play, zoomed and scrolled to suit its size."""

    board: SokobanBoard

    def __init__(self, board: SokobanBoard, behind: str, whole: bool) -> None:
        super().__init__(board, behind, whole)
        self._ground = Ground(self._paint)
        self._slides = Slides(board)
        self._bursts: list[Burst] = []
        self._crates: tuple[object, object, dict[bool, list[Pixel]]] = None, None, {}
        self._zoom = 0
        self._cell = 1
        self._look_at: XY = board.focus
        self._panned_at: Point | None = None  # Where the player stood when the view was dragged.
        self._time = -math.inf

    def zoom(self, notches: int) -> bool:
        self._zoom = self._zoom + notches if notches else 0
        return True

    def pan(self, dx: int, dy: int) -> bool:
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
        for on_goal, corners in self._resting_crates(view).items():
            image.put_many(art.crate(size, on_goal), corners)
        if sliding := self._slides.sliding_box():
            on_goal = (round(sliding[0]), round(sliding[1])) in goals
            image.stamp(art.crate(size, on_goal), *view.centre(*sliding))
        if not self._slides.pending and self.board.shown.player in goals:
            image.stamp(art.goal_corners(size), *view.centre(*self.board.shown.player))
        self._draw_player(image, view)
        marks = [] if self._slides.pending else [*(self.board.overlay | self.board.marks).items()]
        for cell, kind in marks + ([(self.board.cursor, "cursor")] if self.board.cursor else []):
            image.stamp(mark(size, kind), *view.centre(*cell))
        image.clip(None)
        draw_bursts(canvas, view, self._bursts)
        return view

    def _resting_crates(self, view: Viewport) -> dict[bool, list[Pixel]]:
        """Return still crates' corners, by whether on a goal. Cached, as there may be 1,000."""
        boxes = self._slides.resting_boxes()
        if self._crates[:2] != (view, boxes):
            size, (left, top), goals = view.cell, view.board.topleft, self.board.shown.level.goals
            x0, y0 = view.cell_at(*view.shown.topleft)
            x1, y1 = view.cell_at(view.shown.right, view.shown.bottom)
            corners: dict[bool, list[Pixel]] = {False: [], True: []}
            for x, y in boxes:
                if y0 <= y <= y1 and x0 <= x <= x1:
                    corners[(x, y) in goals].append((left + x * size, top + y * size))
            self._crates = view, boxes, corners
        return self._crates[2]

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
        self._zoom = min(most, max(least, self._zoom))
        self._cell = cell = max(fitting, round(usual * _ZOOM_STEP**self._zoom))
        if self._panned_at != self.board.focus:
            self._panned_at = None
            self._follow(canvas, area)
        view = viewport(area, (level.width, level.height), cell, self._look_at)
        if self._panned_at:
            x, y = area.center
            self._look_at = (x - view.board.x) / cell - 0.5, (y - view.board.y) / cell - 0.5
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
        squares = [
            (Point(cells.x + x, cells.y + y), Rect(x * size, y * size, size, size))
            for y in range(-1, cells.height + 1)
            for x in range(-1, cells.width + 1)
        ]
        tiles = [(cell, rect) for cell, rect in squares if cell in floor]
        shade = darker("floor", 0.22)
        for _, rect in tiles:
            chunk.fill(shade, rect.inflate(size // 2, size // 2))
        tones = "floor", lighter("floor", 0.035)
        for (x, y), rect in tiles:
            shadow = size // 8 if (x, y - 1) in walls else 0
            chunk.fill(tones[(x + y) % 2], Rect(rect.x, rect.y + shadow, size, size - shadow))
        for cell, rect in squares:
            if cell in walls:
                chunk.put(wall(walls, cell, size, "wall", bricks=True), rect.topleft)
            elif cell in level.goals:
                chunk.put(art.goal(size), rect.topleft)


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
