"""Laying out a lesson: the field beside its story, each diagram, and a table of their counts."""

from collections.abc import Sequence

from gridcade._core.language import tr
from gridcade._terminal.canvas import Canvas, Rows, columns, ljust
from gridcade._terminal.diagrams import diagram_rows, least_height
from gridcade._terminal.painting import painter_for
from gridcade._terminal.theme import Theme
from gridcade._terminal.widgets import key_line, panel_line, widget_lines
from gridcade._ui.teaching.diagrams import Diagram
from gridcade._ui.view import Lesson

_WIDTH = 78


def draw_lesson(canvas: Canvas, theme: Theme, lesson: Lesson) -> None:
    width, room = min(_WIDTH, canvas.width - 2), canvas.height - 1
    parts = [_header(lesson, theme, width) + _field_and_story(lesson, theme, width)]
    parts += [_diagram(diagram, theme, width) for diagram in lesson.diagrams]
    parts.append(_counts(lesson.diagrams, theme, width))
    rows = _spaced(parts, room)
    if len(rows) > room or width < _WIDTH:
        warning = theme.text(tr("Needs {size}", size="80x24"), "bad")
        rows = [*rows[: room - 1], warning]
    left, top = (canvas.width - width) // 2, (room - len(rows)) // 2
    canvas.put_all(left, top, [theme.cut(row, width) for row in rows])
    key_line(lesson.hints, theme, canvas.width - 2).draw_centred(canvas, room)


def _spaced(parts: list[Rows], room: int) -> Rows:
    """Join the parts, with blank rows between as many as there is room for."""
    spare = room - sum(map(len, parts))
    rows = parts[-1]
    for part in reversed(parts[:-1]):
        rows = [*part, [], *rows] if spare > 0 else part + rows
        spare -= 1
    return rows


def _header(lesson: Lesson, theme: Theme, width: int) -> Rows:
    title = theme.text(lesson.title, "accent", bold=True)
    panel = panel_line(lesson.panel, theme, width).chars
    return [theme.pad(title, width - len(panel)) + panel]


def _field_and_story(lesson: Lesson, theme: Theme, width: int) -> Rows:
    """Draw the field beside its explanation, with x along its top and y down its side."""
    across, down = lesson.size
    # Two columns a cell, and a frame.
    painting = painter_for(lesson.board).paint_banner(theme, 2 * across + 2, down + 2)
    field = [theme.text("x  " + "".join(f"{x:<2}" for x in range(across)), "quiet")]
    for label, row in zip(["y", *range(down), " "], painting.rows, strict=False):
        field.append(theme.text(f"{label} ", "quiet") + row)
    margin = painting.width + 4
    story = widget_lines(lesson.story, "", theme, width - margin, "ground")
    rows = [theme.pad(row, margin) for row in field]
    rows += [theme.text(" " * margin) for _ in story[len(field) :]]
    # Level with the frame, if there is room.
    for row, line in zip(rows[1:] if len(story) < len(rows) else rows, story, strict=False):
        row += line.chars
    return rows


def _diagram(diagram: Diagram, theme: Theme, width: int) -> Rows:
    heading = theme.text(f"{diagram.title}  ", "accent", bold=True)
    heading += theme.text(diagram.note, "quiet")
    height = least_height(diagram.holds)
    return [heading, *diagram_rows(diagram.holds, theme, width, height)]


def _counts(diagrams: Sequence[Diagram], theme: Theme, width: int) -> Rows:
    """The table of costs, with a column for each diagram."""
    labels = [tr("Move / total"), *(count.label for count in diagrams[0].counts)]
    margin = max(map(columns, labels)) + 2
    each = max(2, (width - margin) // len(diagrams))
    rows = [theme.text(ljust(label, margin), "quiet") for label in labels]
    for diagram in diagrams:
        cells = [theme.text(diagram.title, "accent", bold=True)]
        for count in diagram.counts:
            last = theme.text(f"{count.last:>3}", bold=True)
            cells.append(last + theme.text(f" / {count.total}", "quiet"))
        for row, cell in zip(rows, cells, strict=True):
            row += theme.pad(theme.cut(cell, each - 1), each)
    return rows
