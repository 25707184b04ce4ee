"""Laying out a lesson: the field beside its story, and under them a card for each diagram."""

from collections.abc import Sequence

from gridcade._core.language import tr
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.pages.diagrams import draw_structure
from gridcade._pixels.pages.menus import FOOTER
from gridcade._pixels.pages.play import HEADER, draw_play
from gridcade._pixels.painter import PixelPainter
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.sketch import plate
from gridcade._ui.diagrams import Count, Diagram
from gridcade._ui.view import Lesson, Play, Text

_WIDTH, _TOP, _CARD, _GAP = 968, 160, 388, 12
_FIELD, _AXIS = 190, 20
_STORY_LINE, _COUNT_LINE = 24, 21


def draw_lesson(canvas: Canvas, lesson: Lesson, painter: PixelPainter) -> None:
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
    title = canvas.cut(diagram.title, 19, inner.width, True)
    canvas.write(title, 19, "accent", True, midleft=(inner.x, inner.y + px(14)))
    for n, words in enumerate(canvas.wrap(diagram.note, 14, inner.width)[:2]):
        canvas.write(words, 14, "quiet", midleft=(inner.x, inner.y + px(37 + 16 * n)))
    height = px(_COUNT_LINE) * (len(diagram.counts) + 1)
    counts = Rect(inner.x, inner.bottom - height, inner.width, height)
    top = inner.y + px(60)
    draw_structure(canvas, diagram.holds, Rect(inner.x, top, inner.width, counts.y - top - px(4)))
    _counts(canvas, diagram.counts, counts)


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
