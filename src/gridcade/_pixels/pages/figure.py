"""Laying out a lesson's figure: a small board with numbered axes, and the structures behind it."""

from gridcade._core.colours import theme_cache
from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.diagrams import diagram_height, draw_diagram
from gridcade._pixels.image import Image, toolkit
from gridcade._pixels.painter import painter_for
from gridcade._pixels.rect import Rect, Size
from gridcade._pixels.sketch import plate
from gridcade._pixels.widgets import round_button
from gridcade._ui.board import Board
from gridcade._ui.teaching.diagrams import Circle
from gridcade._ui.teaching.step_view import Figure

_PAD, _CAPTION, _TITLE, _LINE = 8, 26, 20, 19
_CALL_LINES = 2
_AXIS = 22
_FIELD, _SMALL_FIELD = 160, 108  # A board's width and height.
_BESIDE = 230  # The least width that structures need, to stand beside the board.
_LEAST_COLUMN = 180
_FLAT_RING = 92  # In so little height, a circular queue is drawn as a row.


def figure_height(canvas: Canvas, figure: Figure, width: int) -> int:
    """The height that suits a figure at this width."""
    px, inner, field = canvas.px, width - 2 * canvas.px(_PAD), _field_side(canvas, figure)
    if inner - field >= px(_BESIDE):
        body = max(field, sum(_heights(canvas, figure, inner - field - px(_PAD))))
    else:
        body = field + sum(_heights(canvas, figure, inner))
    return _top_height(canvas, figure, inner) + body + 2 * px(_PAD)


def fits_in(canvas: Canvas, figure: Figure, width: int) -> bool:
    """Whether a figure is small enough to show all of its structures in a narrow column."""
    inner = width - 2 * canvas.px(_PAD)
    rings = (holds for _, holds in figure.structures if isinstance(holds, Circle))
    if inner < canvas.px(_LEAST_COLUMN) or any(len(ring.boxes) > 4 for ring in rings):
        return False
    return _heights(canvas, figure, inner) == _heights(canvas, figure, 3 * inner)


def draw_figure(canvas: Canvas, figure: Figure, rect: Rect, is_tall: bool = False) -> None:
    """Draw a figure. With `is_tall` it has a whole column, and the board goes above the rest."""
    px, side = canvas.px, _field_side(canvas, figure)
    plate(canvas.image, "raised", rect, px(12))
    plate(canvas.image, "ground", rect.inflate(-2 * px(1), -2 * px(1)), px(11))
    inner = rect.inflate(-2 * px(_PAD), -2 * px(_PAD))
    _draw_top(canvas, figure, inner)
    top = inner.y + _top_height(canvas, figure, inner.width)
    field = rest = inner._replace(y=top, height=max(1, inner.bottom - top))
    if is_tall or rest.width - side < px(_BESIDE):
        field = field._replace(height=rest.height * 2 // 5 if is_tall else side)
        rest = rest._replace(y=field.bottom, height=rest.bottom - field.bottom)
    else:
        field = field._replace(width=side, height=min(field.height, side))
        rest = rest._replace(x=field.right + px(_PAD), width=rest.width - side - px(_PAD))
    canvas.image.put(_field(figure.board, figure.size, field.size, canvas.scale), field.topleft)
    heights, y = _heights(canvas, figure, rest.width), rest.y
    for (title, holds), wanted in zip(figure.structures, heights, strict=True):
        height = min(wanted, wanted * rest.height // sum(heights))
        canvas.write(title, 14, "quiet", True, rest.width, midleft=(rest.x, y + px(_TITLE / 2)))
        room = rest._replace(y=y + px(_TITLE), height=max(px(_TITLE), height - px(_TITLE)))
        draw_diagram(canvas, holds, room)
        y += height


def _heights(canvas: Canvas, figure: Figure, width: int) -> list[int]:
    heights = []
    for _, holds in figure.structures:
        height = diagram_height(canvas, holds, width)
        if isinstance(holds, Circle) and not figure.controls:
            height = min(height, canvas.px(_FLAT_RING))
        heights.append(canvas.px(_TITLE) + height)
    return heights


def _field_side(canvas: Canvas, figure: Figure) -> int:
    """A verdict's figures are small, so that what should be and what is can be seen together."""
    is_large = figure.controls or max(figure.size) > 6
    return canvas.px(_FIELD if is_large else _SMALL_FIELD)


def _top_height(canvas: Canvas, figure: Figure, width: int) -> int:
    lines = len(_stat_lines(canvas, figure, width))
    if figure.controls:  # It keeps a line for stats, which may come and go.
        return canvas.px(TAP + (_CALL_LINES + max(1, lines)) * _LINE)
    return canvas.px(_CAPTION + max(0, lines - 1) * _LINE)


def _stat_lines(canvas: Canvas, figure: Figure, width: int) -> tuple[str, ...]:
    """A live picture's stats go under its call, and any other figure's beside its caption."""
    stats = "   ".join(f"{stat.label}: {stat.value}" for stat in figure.stats)
    taken = 0 if figure.controls else canvas.measure(figure.caption, 16, True) + canvas.px(16)
    return canvas.wrap(stats, 15, width - taken - canvas.px(8)) if stats else ()


def _draw_top(canvas: Canvas, figure: Figure, rect: Rect) -> None:
    """Draw the caption and the stats, and for a live picture its buttons and the call."""
    px, x = canvas.px, rect.x + canvas.px(4)
    y = rect.y + px((TAP if figure.controls else _CAPTION - 4) / 2)
    caption = canvas.write(figure.caption, 16, figure.tone, True, midleft=(x, y))
    for number, button in enumerate(reversed(figure.controls)):
        round_button(canvas, button.icon, (rect.right - px(TAP * (number + 0.5)), y), button.id)
    if figure.controls:
        room = Rect(x, rect.y + px(TAP), rect.width - px(8), px(_CALL_LINES * _LINE))
        canvas.write_in(room, figure.call, 15)
        y = room.bottom + px(_LINE / 2)
    else:
        x = caption.right + px(16)
    for number, line in enumerate(_stat_lines(canvas, figure, rect.width)):
        canvas.write(line, 15, "quiet", midleft=(x, y + number * px(_LINE)))


@theme_cache(8)
def _field(board: Board, cells: Size, size: Size, scale: float) -> Image:
    """Return a picture of a board with numbered axes, because lessons name cells by x and y."""
    image = toolkit().opaque(size)
    image.fill("ground")
    canvas = Canvas(image, 0.0, scale=scale, is_calm=True)
    px = canvas.px
    area = Rect(px(_AXIS + 8), px(_AXIS), size[0] - px(_AXIS + 12), size[1] - px(_AXIS + 6))
    if min(area.size) < px(_AXIS):
        return image
    view = painter_for(board, whole=True).draw(canvas, area)
    every = 1 if view.shown.width >= px(13) * cells[0] else 5
    for x in range(0, cells[0], every):
        at = round(view.centre(x, 0)[0]), view.shown.y - px(14)
        canvas.write(str(x), 12, "quiet", center=at)
    for y in range(0, cells[1], every):
        at = view.shown.x - px(9), round(view.centre(0, y)[1])
        canvas.write(str(y), 12, "quiet", midright=at)
    return image
