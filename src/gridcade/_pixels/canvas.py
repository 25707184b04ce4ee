"""The frame that is being drawn: its image, scale and time, and what can be clicked in it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from gridcade._pixels import text
from gridcade._pixels.image import Image
from gridcade._pixels.rect import Rect, placed
from gridcade._ui.pointer import Region
from gridcade._ui.view import Id

# Layouts are written for a window of this size, and scaled from it.
_DESIGN = (1000, 660)
# Any smaller than this, in points for each unit of layout, and text would be hard to read.
_LEAST_SCALE = 0.9
_NARROW = 600
_LEAST_TEXT = 15
TAP = 44  # The least width and height of what a finger presses: 40 points at the least scale.


@lru_cache(maxsize=4)
def _scaler(scale: float) -> Callable[[float], int]:
    """Return a cached function from layout units to pixels, which a frame calls very often."""
    return lru_cache(maxsize=512)(lambda length: max(1, round(length * scale)))


class Canvas:
    """One frame being drawn. It also records the clickable regions and whether anything moves.

    `density` is the display's pixels for each point, or CSS pixel. Given that, the design shrinks
    only while it is easy to read. On a smaller screen it `is_small`, and layouts must flow.
    """

    def __init__(
        self,
        image: Image,
        now: float,
        mouse: tuple[int, int] = (-1, -1),
        scale: float = 0,
        is_calm: bool = False,
        density: float = 0,
    ) -> None:
        self.image = image
        self.rect = image.rect
        self.now = now
        self.is_calm = is_calm  # Reduced motion: everything is drawn where it ends up.
        self.pace = 1.0  # How fast things slide after a key, as a multiple of their usual speed.
        self.mouse = mouse
        self.regions: list[Region] = []
        self.caret: Rect | None = None  # Where text is being typed.
        self.field: Rect | None = None  # The box round it.
        self.code_box: Rect | None = None  # Where the code editor goes, if it is in sight.
        self.written: list[tuple[str, Rect]] = []  # Each line of text, and where it is.
        self.moving = False  # Set by whatever will look different in the next frame.
        self.on_touch = False  # Whether the player is using a finger, so keys need no naming.
        fitted = min(image.width / _DESIGN[0], image.height / _DESIGN[1])
        self.scale = scale or max(fitted, _LEAST_SCALE * density or 0.5)
        self.px = _scaler(self.scale)
        self.is_small = not scale and self.scale > fitted
        self.is_narrow = image.width < self.px(_NARROW)  # As an upright phone is.

    @property
    def is_compact(self) -> bool:
        """Whether to lay pages out as for a phone, with large buttons and rows that scroll."""
        return self.is_small or self.on_touch

    def write(
        self,
        words: str,
        size: float,
        tone: str = "plain",
        bold: bool = False,
        fit: int | None = None,
        **at: tuple[int, int],
    ) -> Rect:
        """Draw text at one anchor, as for `placed`, and cut to `fit` pixels if that is given."""
        if fit is not None:
            words = self.cut(words, size, fit, bold)
        sprite = text.render(words, self.px(size), tone, bold)
        rect = placed(sprite.width, sprite.height, **at)
        self.image.put(sprite, (rect.x, rect.y))
        self.written.append((words, rect))
        return rect

    def write_in(
        self,
        rect: Rect,
        words: str,
        size: int,
        tone: str = "plain",
        bold: bool = False,
        anchor: str = "midleft",
    ) -> None:
        """Draw text in `rect`. To fit, it shrinks a little and wraps, and only then is it cut."""
        for trial in range(size, min(size, _LEAST_TEXT) - 1, -1):
            lines, step = self.wrap(words, trial, rect.width, bold), self.px(trial * 1.15)
            room = max(1, rect.height // step)
            is_whole = all(self.measure(w, trial, bold) <= rect.width for w in words.split())
            if len(lines) <= room and (len(lines) == 1 or (is_whole and trial <= _LEAST_TEXT + 3)):
                break
        if len(lines) > room:
            lines = (*lines[: room - 1], " ".join(lines[room - 1 :]))
        x = {"midleft": rect.x, "center": rect.centerx, "midright": rect.right}[anchor]
        y = rect.centery - step * (len(lines) - 1) // 2
        for number, line in enumerate(lines):
            self.write(line, trial, tone, bold, rect.width, **{anchor: (x, y + number * step)})

    def measure(self, words: str, size: float, bold: bool = False) -> int:
        return text.measure(words, self.px(size), bold)

    def cut(self, words: str, size: float, width: int, bold: bool = False) -> str:
        return text.cut(words, self.px(size), width, bold)

    def wrap(self, words: str, size: float, width: int, bold: bool = False) -> tuple[str, ...]:
        return text.wrap(words, self.px(size), width, bold)

    @contextmanager
    def clipped(self, area: Rect) -> Iterator[None]:
        """Keep what is drawn, and what can be clicked, inside `area`."""
        first, mouse = len(self.regions), self.mouse
        self.image.clip(area)
        self.mouse = mouse if area.contains(*mouse) else (-1, -1)
        yield
        self.image.clip(None)
        self.mouse = mouse
        cut = (
            region._replace(rect=area.clip(Rect(*region.rect))) for region in self.regions[first:]
        )
        self.regions[first:] = [region for region in cut if region.rect.width]

    def clickable(self, rect: Rect, action: Id = "", focus: Id = "") -> bool:
        """Note what a click on `rect` does. Returns whether the mouse is over it."""
        self.regions.append(Region(rect, action, focus))
        return rect.contains(*self.mouse)
