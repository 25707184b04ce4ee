"""The small pictures on buttons, and the window's icon."""

import math
from itertools import product

from gridcade._core.colours import theme_cache
from gridcade._pixels.image import Image
from gridcade._pixels.sketch import Sketch


@theme_cache(64)
def icon(name: str, size: int, colour: str) -> Image:
    """Return the picture called `name`, or else an arrowhead that points the way named."""
    turns = {"down": 0.25, "left": 0.5, "up": 0.75}
    sketch = Sketch(size, angle=math.tau * turns.get(name, 0))
    if name == "pause":
        sketch.box(colour, -0.3, -0.36, -0.08, 0.36, 0.06)
        sketch.box(colour, 0.08, -0.36, 0.3, 0.36, 0.06)
    elif name == "play":
        sketch.polygon(colour, [(-0.26, -0.4), (0.42, 0), (-0.26, 0.4)])
    elif name == "menu":
        for y in (-0.3, 0, 0.3):
            sketch.stroke(colour, [(-0.38, y), (0.38, y)], 0.14)
    elif name == "help":
        hook = [(0.22 * math.cos(n / 4), 0.22 * math.sin(n / 4) - 0.2) for n in range(-12, 5)]
        sketch.stroke(colour, [*hook, (0, 0.06), (0, 0.14)], 0.14)
        sketch.disc(colour, 0, 0.39, 0.09)
    elif name == "paint pot":  # Tilted, and with a drop.
        pot = [(-0.1, -0.34), (0.24, 0), (-0.1, 0.34), (-0.44, 0)]
        sketch.stroke(colour, [(-0.2, -0.44), *pot[1:], pot[0]], 0.08)
        sketch.polygon(colour, pot[1:])
        sketch.disc(colour, 0.36, 0.3, 0.1)
    elif name == "eraser":
        rubber = [(-0.42, 0.1), (0.08, -0.4), (0.42, -0.06), (0, 0.36), (-0.16, 0.36)]
        sketch.stroke(colour, [*rubber, rubber[0]], 0.08)
        sketch.polygon(colour, [(-0.2, -0.12), *rubber[1:3], (0.14, 0.22)])
    elif name == "select":
        for x, y in product((-0.38, 0.38), repeat=2):
            sketch.stroke(colour, [(x, y * 0.4), (x, y), (x * 0.4, y)], 0.09)
    elif name == "delete":
        sketch.stroke(colour, [(-0.38, -0.28), (0.38, -0.28)], 0.12)
        sketch.box(colour, -0.14, -0.46, 0.14, -0.28, 0.05)
        sketch.polygon(colour, [(-0.3, -0.14), (0.3, -0.14), (0.24, 0.46), (-0.24, 0.46)])
    elif name in ("sound", "muted"):
        _loudspeaker(sketch, colour, is_muted=name == "muted")
    else:
        sketch.stroke(colour, [(-0.14, -0.3), (0.16, 0), (-0.14, 0.3)], 0.16)
    return sketch.done()


def _loudspeaker(sketch: Sketch, colour: str, is_muted: bool) -> None:
    horn = [(-0.46, -0.15), (-0.26, -0.15), (0, -0.38), (0, 0.38), (-0.26, 0.15), (-0.46, 0.15)]
    sketch.polygon(colour, horn)
    if is_muted:
        for side in (-1, 1):
            sketch.stroke(colour, [(0.16, 0.14 * side), (0.44, -0.14 * side)], 0.09)
        return
    for radius in (0.2, 0.4):
        wave = [(radius * math.cos(n / 5), radius * math.sin(n / 5)) for n in range(-4, 5)]
        sketch.stroke(colour, wave, 0.09)


@theme_cache(2)
def app_icon(size: int) -> Image:
    """Return the program's icon: a snake in the shape of a G, about to eat."""
    sketch = Sketch(size)
    sketch.box("surface", -0.48, -0.48, 0.48, 0.48, 0.2)
    curl = [(0.25 * math.cos(n / 8), 0.25 * math.sin(n / 8)) for n in range(39)]
    sketch.stroke("good", [(0.06, 0), *curl], 0.16)
    sketch.oval("good", 0.04, -0.25, 0.15, 0.125)
    for y in (-0.31, -0.19):
        sketch.disc("#ffffff", 0.06, y, 0.052)
        sketch.disc("ink", 0.075, y, 0.03)
    sketch.disc("bad", 0.3, -0.25, 0.07)
    return sketch.done()
