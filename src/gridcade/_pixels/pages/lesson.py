"""Laying out a lesson: the field beside its story, and a card for each data structure."""

from collections.abc import Sequence

from gridcade._core.language import tr
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.diagrams import draw_diagram
from gridcade._pixels.pages import play_bars as bars
from gridcade._pixels.pages.bars import FOOTER, HEADER
from gridcade._pixels.pages.play import draw_play
from gridcade._pixels.pages.play_bars import ROW
from gridcade._pixels.painter import PixelPainter
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.sketch import plate
from gridcade._ui.teaching.diagrams import Count, Diagram
from gridcade._ui.view import Lesson, Play, Stat, Text

_WIDTH, _TOP, _CARD, _GAP = 968, 160, 388, 12
_FIELD, _AXIS = 190, 20
_STORY_LINE, _COUNT_LINE = 24, 21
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
    draw_diagram(canvas, diagram.holds, room.inflate(0, -px(22)))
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
    draw_diagram(canvas, diagram.holds, Rect(inner.x, top, inner.width, counts.y - top - px(4)))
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
