"""Particle bursts and easing curves. Each depends only on its age, not on the frame rate."""

import math
from typing import NamedTuple

from gridcade._pixels import text
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.rect import XY, placed
from gridcade._pixels.sketch import disc
from gridcade._pixels.viewport import Viewport

_GOLDEN_ANGLE = 2.39996
_MOST_BURSTS = 48


class Burst(NamedTuple):
    """A burst of particles that fly out from a cell, with optional text that rises from it."""

    start: float
    cell: XY
    colours: tuple[str, ...]
    particles: int = 10
    reach: float = 1.3
    seconds: float = 0.45
    words: str = ""


def ease_out(share: float) -> float:
    return 1 - (1 - min(1.0, max(0.0, share))) ** 3


def pop(share: float) -> float:
    """Ease from 0 to 1, with a little overshoot."""
    rest = min(1.0, max(0.0, share)) - 1
    return 1 + 2.7 * rest**3 + 1.7 * rest**2


def draw_bursts(canvas: Canvas, view: Viewport, bursts: list[Burst]) -> None:
    """Draws the bursts that are under way, and drops those that are over."""
    running = [burst for burst in bursts if canvas.now < burst.start + burst.seconds]
    bursts[:] = [] if canvas.is_calm else running[-_MOST_BURSTS:]
    if bursts:
        canvas.moving = True
    unit = max(view.cell, canvas.px(18))
    for burst in bursts:
        age = (canvas.now - burst.start) / burst.seconds
        if age < 0:
            continue
        x, y = view.centre(*burst.cell)
        for n in range(burst.particles):
            angle = n * _GOLDEN_ANGLE + burst.start * 7
            far = unit * burst.reach * ease_out(age) * (0.55 + 0.45 * (n * 0.618 % 1))
            size = round(unit * (0.16 + 0.1 * (n % 3) / 2) * (1 - age * age))
            if size:
                dot = disc(burst.colours[n % len(burst.colours)], size)
                canvas.image.stamp(dot, x + far * math.cos(angle), y + far * math.sin(angle))
        if burst.words:
            words = text.render(burst.words, round(unit * 0.75), burst.colours[0], True)
            rect = placed(words.width, words.height, center=(x, y - unit * (0.7 + ease_out(age))))
            canvas.image.put_faded(words, rect.topleft, round(255 * min(1.0, 2.5 * (1 - age))))
