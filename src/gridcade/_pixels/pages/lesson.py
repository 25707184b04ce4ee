"""Laying out a lesson: the field beside its story, and a card for each data structure."""

import math
from collections.abc import Sequence

from gridcade._core.colours import theme_cache
from gridcade._core.language import tr
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.image import Image
from gridcade._pixels.pages import play_bars as bars
from gridcade._pixels.pages.bars import FOOTER, HEADER
from gridcade._pixels.pages.play import draw_play
from gridcade._pixels.pages.play_bars import ROW
from gridcade._pixels.painter import PixelPainter
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.sketch import Sketch, plate
from gridcade._ui.diagrams import Arrays, Box, Chain, Circle, Count, Diagram
from gridcade._ui.view import Lesson, Play, Stat, Text

_WIDTH, _TOP, _CARD, _GAP = 968, 160, 388, 12
_FIELD, _AXIS = 190, 20
_STORY_LINE, _COUNT_LINE = 24, 21
_NODES_ABREAST = 4
_SMALL_CARD, _SMALL_FIELD = (330, 344), 118


def draw_lesson(canvas: Canvas, lesson: Lesson, painter: PixelPainter) -> None:
    if canvas.is_small:
        _draw_small(canvas, lesson, painter)
        return
    px = canvas.px
    # The title, the panel and the keys are as in a game.
    draw_play(canvas, Play(lesson.title, None, lesson.panel, lesson.hints), None)
    centre = canvas.rect.centerx, canvas.rect.centery + px((HEADER - FOOTER) / 2 - 2)
    page = placed(px(_WIDTH), px(_TOP + _GAP + _CARD), center=centre)
    field = Rect(page.x + px(_AXIS), page.y + px(_AXIS), px(_FIELD), px(_TOP - _AXIS))
    _field(canvas, lesson.size, painter, field)
    left = field.right + px(2 * _GAP)
    _story(canvas, lesson.story, Rect(left, page.y, page.right - left, px(_TOP)))
    pitch = (page.width + px(_GAP)) // len(lesson.diagrams)
    for number, diagram in enumerate(lesson.diagrams):
        corner = page.x + number * pitch, page.bottom - px(_CARD)
        _card(canvas, diagram, Rect(*corner, pitch - px(_GAP), px(_CARD)))


def _draw_small(canvas: Canvas, lesson: Lesson, painter: PixelPainter) -> None:
    """Draw a lesson on a small screen, with one card at a time below or beside the rest."""
    px, (width, height) = canvas.px, canvas.rect.size
    icons, buttons = bars.split_commands(lesson.panel, lesson.hints)
    bars.draw_title(canvas, lesson.title, bars.draw_header(canvas, icons, px(2)))
    body = Rect(px(4), px(HEADER - 4), width - px(8), height - px(HEADER))
    if width > height:
        card = body._replace(x=body.right - px(_SMALL_CARD[0]), width=px(_SMALL_CARD[0]))
        body = body._replace(width=card.x - body.x - px(6))
        bottom = bars.draw_buttons(canvas, buttons, body, len(buttons))
    else:
        tall = px(_SMALL_CARD[1])
        bottom = bars.draw_buttons(canvas, buttons, body, len(buttons)) - px(4) - tall
        card = body._replace(y=bottom, height=tall)
    field = Rect(body.x + px(2 * _AXIS), body.y + px(_AXIS + 2), px(150), px(_SMALL_FIELD - _AXIS))
    _field(canvas, lesson.size, painter, field)
    beside = Rect(field.right, field.centery - px(ROW) // 2, body.right - field.right, px(ROW))
    bars.draw_figures(canvas, lesson.panel, beside)
    story = body._replace(y=field.bottom, height=bottom - field.bottom).inflate(-px(12), -px(6))
    bars.draw_words(canvas, lesson.story, story, is_centred=False)
    _small_card(canvas, lesson, card)


def _small_card(canvas: Canvas, lesson: Lesson, rect: Rect) -> None:
    px, count = canvas.px, len(lesson.diagrams)
    diagram = lesson.diagrams[lesson.pager.page(count)]
    plate(canvas.image, "surface", rect, px(14))
    inner = rect.inflate(-px(20), 0)
    right = bars.draw_pager(canvas, lesson.pager, count, rect) - px(6)
    title = Rect(inner.x, rect.y + px(6), right - inner.x, px(34))
    bars.draw_title(canvas, diagram.title, title, "accent")
    note = inner._replace(y=rect.y + px(ROW - 4), height=px(20))
    bars.draw_words(canvas, [Text(diagram.note, "quiet")], note, is_centred=False)
    counts = inner._replace(y=rect.bottom - px(ROW), height=px(ROW))
    room = inner._replace(y=note.bottom, height=counts.y - note.bottom)
    _holdings(canvas, diagram, room.inflate(0, -px(22)))
    # The sign shows what this move added to the total.
    stats = [Stat(each.label, f"{each.total} (+{each.last})") for each in diagram.counts]
    bars.draw_figures(canvas, stats, counts, 16)


def _field(canvas: Canvas, size: tuple[int, int], painter: PixelPainter, area: Rect) -> None:
    """Draw the field with numbered axes, because the lesson's text names cells by x and y."""
    view, away = painter.draw(canvas, area), canvas.px(_AXIS - 3)
    for x in range(size[0]):
        at = round(view.centre(x, 0)[0]), view.shown.y - away
        canvas.write(f"x={x}" if x == 0 else str(x), 13, "quiet", center=at)
    for y in range(size[1]):
        at = view.shown.x - canvas.px(10), round(view.centre(0, y)[1])
        canvas.write(f"y={y}" if y == 0 else str(y), 13, "quiet", midright=at)


def _story(canvas: Canvas, story: Sequence[Text], rect: Rect) -> None:
    px = canvas.px
    plate(canvas.image, "surface", rect, px(14))
    inner = rect.inflate(-px(40), 0)
    sentences = [(canvas.wrap(text.text, 18, inner.width), text.tone) for text in story]
    height = sum(len(lines) * px(_STORY_LINE) + px(8) for lines, _ in sentences) - px(8)
    y = rect.centery - (height - px(_STORY_LINE)) // 2
    for lines, tone in sentences:
        for line in lines:
            canvas.write(line, 18, tone, midleft=(inner.x, y))
            y += px(_STORY_LINE)
        y += px(8)


def _card(canvas: Canvas, diagram: Diagram, rect: Rect) -> None:
    px = canvas.px
    plate(canvas.image, "surface", rect, px(14))
    inner = rect.inflate(-px(28), -px(16))
    at = inner.x, inner.y + px(14)
    canvas.write(diagram.title, 19, "accent", True, fit=inner.width, midleft=at)
    for n, words in enumerate(canvas.wrap(diagram.note, 14, inner.width)[:2]):
        canvas.write(words, 14, "quiet", midleft=(inner.x, inner.y + px(37 + 16 * n)))
    height = px(_COUNT_LINE) * (len(diagram.counts) + 1)
    counts = Rect(inner.x, inner.bottom - height, inner.width, height)
    top = inner.y + px(60)
    _holdings(canvas, diagram, Rect(inner.x, top, inner.width, counts.y - top - px(4)))
    _counts(canvas, diagram.counts, counts)


def _holdings(canvas: Canvas, diagram: Diagram, room: Rect) -> None:
    if isinstance(diagram.holds, Arrays):
        _arrays(canvas, diagram.holds, room)
    elif isinstance(diagram.holds, Chain):
        _chain(canvas, diagram.holds, room)
    else:
        _circle(canvas, diagram.holds, room)


def _counts(canvas: Canvas, counts: Sequence[Count], rect: Rect) -> None:
    px = canvas.px
    canvas.image.fill("raised", rect._replace(height=px(1)))
    middle, y = rect.right - px(80), rect.y + px(_COUNT_LINE / 2 + 2)
    canvas.write(tr("This move"), 13, "quiet", midright=(middle, y))
    canvas.write(tr("In total"), 13, "quiet", midright=(rect.right, y))
    for count in counts:
        y += px(_COUNT_LINE)
        canvas.write(count.label, 15, midleft=(rect.x, y))
        canvas.write(str(count.last), 16, "plain", True, midright=(middle, y))
        canvas.write(str(count.total), 16, "quiet", midright=(rect.right, y))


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
