"""Scrolling: rows that are taller than their room move with a finger, the wheel or the focus."""

import math
from collections.abc import Hashable, Sequence
from itertools import accumulate

from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.rect import Rect
from gridcade._pixels.sketch import plate
from gridcade._pixels.widgets import Strip, draw_rows
from gridcade._ui.view import Id

_PEEK = TAP // 2  # How much shows beyond the focus, so that one can see that there is more.
_BAR = 4
_GLIDE_TIME = 0.325  # Seconds in which a flung page loses about two thirds of its speed.
_LEAST_SPEED = 40  # In units of layout a second.


class Scroll:
    """How far one page or dialog has been scrolled. It lasts from frame to frame."""

    def __init__(self) -> None:
        self.offset = 0  # The pixels that are hidden above.
        self.most = 0  # The greatest offset, which is 0 if everything fits.
        self.area = Rect(0, 0, 0, 0)  # Where the rows were last drawn.
        self.speed = 0.0  # Of a page that has been flung, in pixels a second.
        self._glided_at = 0.0
        self._subject: Hashable = None
        self._focus: Id | None = None
        self._focus_leads: set[int] = set()  # The ways, -1 or 1, in which the focus can move on.

    def begin(self, subject: Hashable) -> None:
        """Start a frame. A `subject` other than the last frame's starts from the top."""
        self.most = 0
        if subject != self._subject:
            self._subject, self.offset, self.speed, self._focus = subject, 0, 0, None

    def move(self, pixels: float) -> bool:
        """Scroll down, or up if `pixels` is negative. Return whether anything moved."""
        before, self.offset = self.offset, max(0, min(self.most, self.offset + round(pixels)))
        return self.offset != before

    def fling(self, speed: float, now: float) -> None:
        """Let the rows glide on after a finger has left them."""
        self.speed, self._glided_at = speed, now

    def step(self, way: int) -> bool:
        """Take an arrow key for up (-1) or down (1), if only text lies hidden in that direction."""
        return way not in self._focus_leads and self.move(way * self.area.height / 3)

    def draw(
        self,
        canvas: Canvas,
        rows: Sequence[Strip],
        area: Rect,
        focus: Id = "",
        from_top: bool = False,
    ) -> None:
        """Draw the rows that are in sight in `area`, bringing `focus` there whenever it changes.

        With `from_top`, the first frame shows the start of the rows, wherever the focus is.
        """
        tops = [0, *accumulate(row.height for row in rows)]
        has_changed = focus != self._focus or (area.size != self.area.size and not from_top)
        is_following = has_changed and not (from_top and self._focus is None)
        self.area, self.most, self._focus = area, max(0, tops[-1] - area.height), focus
        self._glide(canvas)
        if not self.most:
            draw_rows(rows, area.centerx, area.y)
            return
        self._focus_leads = set()
        if (place := next((n for n, row in enumerate(rows) if focus in row.ids), None)) is not None:
            sides = (-1, rows[:place]), (1, rows[place + 1 :])
            self._focus_leads = {way for way, others in sides if any(row.ids for row in others)}
            span = Rect(area.x, area.y + tops[place] - self.offset, area.width, rows[place].height)
            # A row that the mouse has chosen stays where it is, under the mouse.
            if is_following and not span.clip(area).contains(*canvas.mouse):
                self._reveal(tops[place], tops[place + 1], canvas.px(_PEEK))
        shown = [
            n for n in range(len(rows)) if -rows[n].height < tops[n] - self.offset < area.height
        ]
        if shown:
            with canvas.clipped(area):
                top = area.y + tops[shown[0]] - self.offset
                draw_rows(rows[shown[0] : shown[-1] + 1], area.centerx, top)
            self._draw_bar(canvas)

    def _glide(self, canvas: Canvas) -> None:
        speed, elapsed = 0 if canvas.is_calm else self.speed, canvas.now - self._glided_at
        self.speed, self._glided_at = speed and speed * math.exp(-elapsed / _GLIDE_TIME), canvas.now
        self.move((speed - self.speed) * _GLIDE_TIME)
        if abs(self.speed) < canvas.px(_LEAST_SPEED) or self.offset in (0, self.most):
            self.speed = 0
        canvas.moving |= bool(self.speed)

    def _reveal(self, top: int, bottom: int, margin: int) -> None:
        margin = max(0, min(margin, (self.area.height - (bottom - top)) // 2))
        self.move(max(0, bottom + margin - self.area.height - self.offset))
        self.move(min(0, top - margin - self.offset))

    def _draw_bar(self, canvas: Canvas) -> None:
        area, width = self.area, canvas.px(_BAR)
        length = max(canvas.px(_PEEK), area.height**2 // (area.height + self.most))
        y = area.y + (area.height - length) * self.offset // self.most
        plate(canvas.image, "quiet", Rect(area.right - width * 3 // 2, y, width, length), width)
