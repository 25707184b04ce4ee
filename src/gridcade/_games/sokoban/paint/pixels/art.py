"""Sokoban's crates, goals and player, as sprites."""

from gridcade._core.colours import darker, lighter, mix, theme_cache
from gridcade._core.geometry import Direction
from gridcade._pixels.image import Image
from gridcade._pixels.sketch import SHADOW, Sketch

_FACE = "#ffd9b8"
_HAT = "#ffd23f"


@theme_cache(8)
def goal(size: int) -> Image:
    """Return a goal's sprite: a faint square, wide enough to show round a crate."""
    sketch = Sketch(size)
    sketch.box(mix("floor", "goal", 0.22), -0.45, -0.45, 0.45, 0.45, 0.12)
    sketch.disc("goal", 0, 0, 0.17)
    if size >= 14:
        sketch.disc(mix("floor", "goal", 0.22), 0, 0, 0.095)
    return sketch.done()


@theme_cache(8)
def goal_corners(size: int) -> Image:
    """Return the corner marks that show a goal while the player is standing on it."""
    sketch = Sketch(size)
    for x in (-1, 1):
        for y in (-1, 1):
            corner = [(0.45 * x, 0.24 * y), (0.45 * x, 0.45 * y), (0.24 * x, 0.45 * y)]
            sketch.stroke("goal", corner, 0.06)
    return sketch.done()


@theme_cache(16)
def crate(size: int, on_goal: bool) -> Image:
    sketch, colour = Sketch(size), "box on goal" if on_goal else "box"
    sketch.box(darker(colour, 0.42), -0.39, -0.36, 0.39, 0.4, 0.08)
    sketch.box(lighter(colour, 0.18), -0.39, -0.39, 0.39, 0.31, 0.08)
    sketch.box(darker(colour, 0.18), -0.28, -0.28, 0.28, 0.2, 0.02)
    if on_goal:
        sketch.stroke("#ffffff", [(-0.16, -0.03), (-0.04, 0.09), (0.17, -0.16)], 0.1)
        return sketch.done()
    for x in (-0.1, 0.1):
        sketch.box(darker(colour, 0.32), x - 0.01, -0.28, x + 0.01, 0.2)
    for side in (-1, 1):
        sketch.stroke(lighter(colour, 0.18), [(-0.27 * side, -0.27), (0.27 * side, 0.19)], 0.1)
    for x in (-0.335, 0.335):
        for y in (-0.335, 0.255):
            sketch.disc(darker(colour, 0.45), x, y, 0.02)
    return sketch.done()


@theme_cache(64)
def player(size: int, facing: Direction, stride: int, pushing: bool) -> Image:
    """Return the player's sprite. `stride` is -1, 0 or 1, and says which foot is forward."""
    sketch = Sketch(size, size + 2 * (size // 6 + 1))
    dx, dy = facing.dx, facing.dy
    sketch.oval(SHADOW, 0, 0.38, 0.3, 0.09)
    hands = []
    for side in (-1, 1):
        step = side * stride
        foot = (0.05 * side + 0.1 * step, 0.36) if dx else (0.12 * side, 0.35 + 0.04 * step)
        sketch.oval("#8a5a34", foot[0] + 0.03 * dx, foot[1], 0.1, 0.07)
        if pushing:
            hands.append((0.46 * dx, 0.1 + 0.05 * side) if dx else (0.23 * side, 0.05 + 0.42 * dy))
        elif not dx:
            hands.append((0.29 * side, 0.2 - 0.04 * step))
    hands = hands or [(-0.1 * stride, 0.22)]

    def arms() -> None:
        for x, y in hands:
            sketch.stroke(darker("player", 0.22), [(0 if dx else x * 0.7, 0.07), (x, y)], 0.11)
            sketch.disc(_FACE, x, y, 0.065)

    if dy < 0:
        arms()
    half = 0.17 if dx else 0.21
    sketch.box("player", -half, -0.02, half, 0.34, 0.11)
    if dy >= 0:
        arms()
    _head(sketch, dx, dy)
    return sketch.done()


def _head(sketch: Sketch, dx: int, dy: int) -> None:
    sketch.oval("#7a4b2a" if dy < 0 else _FACE, 0, -0.15, 0.23, 0.21)
    if dx:
        sketch.disc(_FACE, 0.23 * dx, -0.1, 0.045)
        sketch.oval("#7a4b2a", -0.15 * dx, -0.16, 0.085, 0.12)
    eyes = [-0.085, 0.085] if dy > 0 else []
    for x in [0.12 * dx] if dx else eyes:
        sketch.oval("ink", x, -0.12, 0.03, 0.045)
    dome = [(0.245 * n / 6, -0.23 - 0.23 * (1 - (n / 6) ** 2) ** 0.5) for n in range(-6, 7)]
    sketch.polygon(_HAT, dome)
    brim = [(-0.24 + 0.11 * min(dx, 0), -0.235), (0.24 + 0.11 * max(dx, 0), -0.235)]
    sketch.stroke(darker(_HAT, 0.15), brim, 0.065)
    if not dx:
        sketch.stroke(lighter(_HAT, 0.5), [(0, -0.43), (0, -0.31)], 0.06)
