"""Drawing a lesson's data structures: arrays, a chain of nodes and a ring of slots."""

import math

from gridcade._core.colours import theme_cache
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.image import Image
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.sketch import Sketch, plate
from gridcade._ui.diagrams import Arrays, Box, Chain, Circle

_NODES_ABREAST = 4


def draw_structure(canvas: Canvas, holds: Arrays | Chain | Circle, rect: Rect) -> None:
    if isinstance(holds, Arrays):
        _arrays(canvas, holds, rect)
    elif isinstance(holds, Chain):
        _chain(canvas, holds, rect)
    else:
        _circle(canvas, holds, rect)


def _arrays(canvas: Canvas, arrays: Arrays, rect: Rect) -> None:
    px, size = canvas.px, len(arrays.rows[0][1])
    left, height = rect.x + px(22), px(40)
    pitch = (rect.right - left) // size
    top = rect.centery - height * len(arrays.rows) // 2
    for index in range(size):
        at = left + index * pitch + (pitch - px(2)) // 2, top - px(11)
        canvas.write(str(index), 11, "quiet", center=at)
    for number, (name, boxes) in enumerate(arrays.rows):
        face = Rect(left, top + number * height, pitch - px(2), height - px(6))
        canvas.write(name, 15, "quiet", True, midleft=(rect.x, face.centery))
        for index, box in enumerate(boxes):
            _box(canvas, box, face.move(index * pitch, 0), px(4))


def _chain(canvas: Canvas, chain: Chain, rect: Rect) -> None:
    """Draw a linked list in rows that zigzag, so that each node is beside the one before."""
    px, faces = canvas.px, []
    across, down = rect.width // _NODES_ABREAST, px(66)
    for number, box in enumerate(chain.boxes):
        row, column = divmod(number, _NODES_ABREAST)
        if row % 2 == 1:
            column = _NODES_ABREAST - 1 - column
        centre = rect.x + column * across + across // 2, rect.y + px(42) + row * down
        face = placed(px(42), px(32), center=centre)
        faces.append(face)
        _box(canvas, box, face, px(8))
        if number > 0 and box.is_used:
            before = faces[number - 1]
            angle = 0 if before.y == face.y else math.pi / 2
            x, y = (face.x + before.right) // 2, (face.y + before.bottom) // 2
            canvas.image.stamp(_link(px(26), angle), x, y)
    for name, place in chain.pointers:
        face = faces[place]
        if place > 0 and place % _NODES_ABREAST == 0:  # A link comes in from above.
            canvas.write(name, 13, "plain", True, midtop=(face.centerx, face.bottom + px(1)))
        else:
            canvas.write(name, 13, "plain", True, midbottom=(face.centerx, face.y - px(1)))


def _circle(canvas: Canvas, circle: Circle, rect: Rect) -> None:
    """Draw a ring buffer and its two pointers, clockwise from slot 0 at the top."""
    px, side = canvas.px, canvas.px(34)
    radius = rect.height // 2 - px(28)

    def angle_of(slot: int) -> float:
        return math.tau * slot / len(circle.boxes) - math.pi / 2

    def place(slot: int, away: float) -> tuple[int, int]:
        x, y = away * math.cos(angle_of(slot)), away * math.sin(angle_of(slot))
        return round(rect.centerx + x), round(rect.centery + y)

    for slot, box in enumerate(circle.boxes):
        _box(canvas, box, placed(side, side, center=place(slot, radius)), side)
        canvas.write(str(slot), 11, "quiet", center=place(slot, radius + px(25)))
    # The pointers' names stay in the middle, where they cannot run into each other.
    for number, ((name, slot), tone) in enumerate(
        zip(circle.pointers, ("plain", "accent"), strict=True)
    ):
        canvas.image.stamp(_arrow(px(16), angle_of(slot), tone), *place(slot, radius - px(27)))
        at = rect.centerx, rect.centery + px(18) * number - px(9)
        canvas.write(f"{name} {slot}", 14, tone, True, center=at)


def _box(canvas: Canvas, box: Box, face: Rect, radius: int) -> None:
    if box.is_written:  # An outline too, as some eyes cannot tell the two colours apart.
        edge = canvas.px(1)
        plate(canvas.image, "plain", face.inflate(2 * edge, 2 * edge), radius + edge)
    colour = "accent" if box.is_written else "good" if box.is_used else "raised"
    plate(canvas.image, colour, face, radius)
    canvas.write(box.text, 14, "ink" if box.is_used else "quiet", box.is_used, center=face.center)


@theme_cache(8)
def _link(size: int, angle: float) -> Image:
    """Return the sprite of a link between two nodes: an arrow each way."""
    sketch = Sketch(size, angle=angle)
    for way in (1, -1):
        y = -0.18 * way
        sketch.stroke("quiet", [(-0.4 * way, y), (0.3 * way, y)], 0.06)
        sketch.polygon("quiet", [(0.46 * way, y), (0.2 * way, y - 0.14), (0.2 * way, y + 0.14)])
    return sketch.done()


@theme_cache(32)
def _arrow(size: int, angle: float, colour: str) -> Image:
    sketch = Sketch(size, angle=angle)
    sketch.polygon(colour, [(0.48, 0), (-0.34, -0.34), (-0.14, 0), (-0.34, 0.34)])
    return sketch.done()
