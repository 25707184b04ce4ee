"""Laying out a lesson's passages as rows: headings, paragraphs, blocks of code and figures."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from gridcade._core.colours import theme_cache
from gridcade._pixels import text
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.pages.figure import draw_figure, figure_height, fits_in
from gridcade._pixels.rect import Rect
from gridcade._pixels.sketch import plate
from gridcade._pixels.widgets import Strip, height_of
from gridcade._ui.teaching.diagrams import Heading
from gridcade._ui.teaching.prose import CodeLines, Paragraph, Run, wrapped
from gridcade._ui.teaching.step_view import Anchor, Figure, Passage, Reader

_TEXT, LINE = 17, 25
_CODE, _LEAST_CODE, _CODE_LINE = 16, 13, 20
_NOTE_LINE = 22
_SPACE = 10

_CodeLine = list[tuple[int, str]]  # Its pieces, each with its indent in pixels.


def passage_rows(
    canvas: Canvas, passages: Sequence[Passage], width: int, reader: Reader
) -> tuple[list[Strip], int]:
    """Return the rows, and how far down them the reader's anchor is."""
    rows: list[Strip] = []
    anchored = 0
    figures = [each for each in passages if isinstance(each, Figure)]
    abreast = _abreast(canvas, figures, width)
    for passage in passages:
        if abreast and any(passage is figure for figure in figures[1:]):
            continue
        is_close = isinstance(passage, Paragraph) and passage.is_item
        rows.append(Strip(0, canvas.px(2 if is_close or not rows else _SPACE)))
        if isinstance(passage, Anchor) and passage == reader.anchor:
            anchored = len(rows)
        rows += [abreast] if abreast and passage is figures[0] else _rows(canvas, passage, width)
        if isinstance(passage, Figure) and passage.controls:  # What follows it must not jump.
            reader.picture_height = max(reader.picture_height, rows[-1].height)
            rows[-1] = rows[-1]._replace(height=reader.picture_height)
    rows.append(Strip(0, canvas.px(_SPACE)))
    return rows, height_of(rows[:anchored])


def _abreast(canvas: Canvas, figures: Sequence[Figure], width: int) -> Strip | None:
    """Lay a verdict's figures side by side, if they fit."""
    gap = canvas.px(6)
    pitch = (width + gap) // max(1, len(figures))
    if len(figures) < 2 or not all(fits_in(canvas, each, pitch - gap) for each in figures):
        return None

    # The stats go underneath, so that the boards stay level.
    height = max(figure_height(canvas, each._replace(stats=()), pitch - gap) for each in figures)
    notes = [
        [
            line
            for stat in each.stats
            for line in canvas.wrap(f"{stat.label}: {stat.value}", 15, pitch - 3 * gap)
        ]
        for each in figures
    ]

    def draw(rect: Rect) -> None:
        for number, each in enumerate(figures):
            column = rect._replace(x=rect.x + number * pitch, width=pitch - gap)
            draw_figure(canvas, each._replace(stats=()), column._replace(height=height))
            for row, words in enumerate(notes[number]):
                y = rect.y + height + round((row + 0.5) * canvas.px(_NOTE_LINE))
                canvas.write(words, 15, midleft=(column.x + gap, y))

    return Strip(width, height + max(map(len, notes)) * canvas.px(_NOTE_LINE), draw)


def _rows(canvas: Canvas, passage: Passage, width: int) -> Iterator[Strip]:
    px = canvas.px
    match passage:
        case Heading() | Anchor():
            for words in canvas.wrap(passage.text, 19, width, True):
                yield Strip(width, px(LINE + 2), partial(_draw_heading, canvas, words))
        case Paragraph():
            for runs in _wrapped(passage, px(_TEXT), width):
                yield Strip(width, px(LINE), partial(_draw_runs, canvas, runs, passage.tone))
        case CodeLines():
            sizes = range(px(_CODE), px(_LEAST_CODE) - 1, -1)
            size, lines = _code_lines(passage, sizes, width - px(20))
            height = px(_CODE_LINE) * len(lines) + px(12)
            yield Strip(width, height, partial(_draw_code, canvas, size, lines))
        case Figure():
            height = figure_height(canvas, passage, width)
            yield Strip(width, height, partial(draw_figure, canvas, passage))


@theme_cache(64)
def _wrapped(paragraph: Paragraph, size: int, width: int) -> list[list[Run]]:
    return wrapped(paragraph, width, lambda run: _width(run, size))


def _width(run: Run, size: int) -> int:
    return text.measure(run.text, size) + (2 * (size // 5) if run.is_code else 0)


def _draw_heading(canvas: Canvas, words: str, rect: Rect) -> None:
    canvas.write(words, 19, "accent", True, midleft=(rect.x, rect.centery))


def _draw_runs(canvas: Canvas, runs: Sequence[Run], tone: str, rect: Rect) -> None:
    x, size = rect.x, canvas.px(_TEXT)
    for run in runs:
        face = rect._replace(x=x, width=_width(run, size))
        if run.is_code:
            plate(canvas.image, "raised", face.inflate(0, -canvas.px(3)), canvas.px(4))
        at = x + (size // 5 if run.is_code else 0), rect.centery
        canvas.write(run.text, _TEXT, "plain" if run.is_code else tone, midleft=at)
        x = face.right


@theme_cache(16)
def _code_lines(code: CodeLines, sizes: range, width: int) -> tuple[int, list[_CodeLine]]:
    """Return the first size at which a block fits, and its lines. Too long a line is folded."""
    for size in sizes:
        lines = [_in_columns(line, size) for line in code.lines]
        if all(_fits(pieces, size, width) for pieces in lines):
            return size, lines
    folded: list[_CodeLine] = []
    for line, pieces in zip(code.lines, lines, strict=True):
        if _fits(pieces, size, width):
            folded.append(pieces)
            continue
        indent, words = min(pieces[0][0], width // 2), Paragraph((Run(line.strip()),))
        parts = wrapped(words, width - indent - size, lambda run: text.measure_code(run.text, size))
        for number, runs in enumerate(parts):
            folded.append([(indent + (size if number else 0), run.text) for run in runs])
    return size, folded


def _fits(pieces: _CodeLine, size: int, width: int) -> bool:
    return all(x + text.measure_code(words, size) <= width for x, words in pieces)


def _in_columns(line: str, size: int) -> _CodeLine:
    """Put what follows an indent or two spaces in its column, as Chinese has another width."""
    pieces, end = [], 0
    for found in re.finditer(r"\S+(?: \S+)*", line):
        before = line[: found.start()]
        columns = len(before) + sum(char >= "\u2e80" for char in before)  # Chinese takes two.
        pieces.append((x := max(end, columns and text.measure_code("0" * columns, size)), found[0]))
        end = x + text.measure_code(found[0], size) + size // 2
    return pieces


def _draw_code(canvas: Canvas, size: int, lines: Sequence[_CodeLine], rect: Rect) -> None:
    px = canvas.px
    plate(canvas.image, "ground", rect, px(8))
    for number, pieces in enumerate(lines):
        y = rect.y + px(6) + number * px(_CODE_LINE) + px(_CODE_LINE) // 2
        for x, words in pieces:
            sprite = text.render_code(words, size)
            canvas.image.put(sprite, (rect.x + px(10) + x, y - sprite.height // 2))
