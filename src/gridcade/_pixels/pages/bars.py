"""The bars round a page: its header, and its footer of key hints or of buttons."""

from collections.abc import Sequence

from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.rect import Rect
from gridcade._pixels.widgets import command_rows, draw_rows, height_of, hint_row, round_button
from gridcade._ui.actions import Action
from gridcade._ui.view import Hint

HEADER, FOOTER = 56, 46
MARGIN = 12  # At each side of a compact page.
SOUND_BUTTON = 62  # The room that it takes in the top right corner.


def draw_footer(canvas: Canvas, hints: Sequence[Hint]) -> int:
    """Draw the hints at the foot of the canvas, as buttons if it is compact. Return their top."""
    px, rect = canvas.px, canvas.rect
    if not canvas.is_compact:
        row = hint_row(canvas, hints, rect.width - px(20))
        draw_rows([row], rect.centerx, rect.bottom - px(FOOTER - 6))
        return rect.bottom - px(FOOTER)
    rows = command_rows(canvas, hints, rect.width - 2 * px(MARGIN))
    top = rect.bottom - height_of(rows) - (px(4) if rows else 0)
    draw_rows(rows, rect.centerx, top + px(1))
    return top


def draw_corners(canvas: Canvas, has_back: bool, has_help: bool) -> tuple[int, int]:
    """Draw the header's round buttons. Return the left and right of the room between them."""
    px, y = canvas.px, canvas.px(HEADER / 2)
    left, right = px(MARGIN), canvas.rect.right - px(SOUND_BUTTON)
    if has_back:
        round_button(canvas, "left", (px(MARGIN + 17), y), Action.BACK)
        left = px(MARGIN + TAP)
    if has_help:
        right -= px(TAP)
        round_button(canvas, "help", (right + px(TAP) // 2, y), Action.HELP)
    return left, right


def draw_bars(canvas: Canvas, title: str, hints: Sequence[Hint], tone: str = "plain") -> Rect:
    """Draw a compact page's title and a button for each command. Return the room that is left.

    Back and help have round buttons in the header. The others join them there if they fit.
    """
    px, rect, y = canvas.px, canvas.rect, canvas.px(HEADER / 2)
    left, right = draw_corners(canvas, bool(title), any(hint.id == Action.HELP for hint in hints))
    # What Enter would do is done by pressing the thing itself.
    placed = Action.ACCEPT, Action.HELP, Action.BACK if title else ""
    commands = [hint for hint in hints if hint.id not in placed]
    spare = right - left - canvas.measure(title, 24, True) - px(16)
    rows = command_rows(canvas, commands, rect.width)
    if title and len(rows) == 1 and rows[0].width <= spare and not canvas.is_narrow:
        right -= rows[0].width + px(6)
        draw_rows(rows, right + rows[0].width // 2, y - rows[0].height // 2)
        commands = []
    canvas.write_in(Rect(left, 0, right - left - px(4), px(HEADER)), title, 24, tone, True)
    bottom = draw_footer(canvas, commands)
    return Rect(0, px(HEADER), rect.width, max(1, bottom - px(HEADER)))
