"""Draws each frame on a canvas, and sends clicks on it to the app."""

from collections.abc import Callable

from gridcade._core.language import tr
from gridcade._terminal.canvas import Canvas
from gridcade._terminal.inputs import Mouse
from gridcade._terminal.pages.gallery import draw_gallery
from gridcade._terminal.pages.hood import HoodPanel
from gridcade._terminal.pages.lesson import draw_lesson
from gridcade._terminal.pages.listing import draw_listing
from gridcade._terminal.pages.lobby import draw_invitation, draw_lobby
from gridcade._terminal.pages.menus import draw_cover, draw_dialog, draw_menu, notice_rows
from gridcade._terminal.pages.play import draw_play
from gridcade._terminal.theme import Theme
from gridcade._ui.app import App
from gridcade._ui.camera import Camera
from gridcade._ui.pointer import Pointer
from gridcade._ui.view import (
    Cover,
    Frame,
    Gallery,
    Invitation,
    Lesson,
    Listing,
    Lobby,
    Menu,
    Page,
    Play,
    StepPage,
)

SMALLEST = (30, 10)
_DRAW_PAGE: dict[type, Callable[..., None]] = {
    Menu: draw_menu,
    Cover: draw_cover,
    Lesson: draw_lesson,
    Listing: draw_listing,
    Gallery: draw_gallery,
    Lobby: draw_lobby,
    Invitation: draw_invitation,
}


class Display:
    """Lays out the app's pages and dialogs, and remembers what can be clicked."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self._camera, self._hood = Camera(), HoodPanel()
        self._canvas = Canvas(0, 0, theme.style("plain"))
        self._pointer = Pointer()

    def draw(self, frame: Frame, width: int, height: int) -> Canvas:
        theme, page = self.theme, frame.page
        self._canvas = canvas = Canvas(width, height, theme.style("plain"))
        if width < SMALLEST[0] or height < SMALLEST[1]:
            lines = [tr("Terminal too small"), tr("Needs {size}", size="{}x{}".format(*SMALLEST))]
            canvas.put_all(0, 0, [theme.text(line) for line in lines])
            return canvas
        notice = notice_rows(theme, frame.notice, width)[: height // 3] if frame.notice else []
        # A page makes room for a notice. A field in motion must not jump, so it gives way only
        # if the notice would hide some of its cells.
        if not self._has_room_below(page, width, height, len(notice)):
            canvas.height -= len(notice)
        is_timed = isinstance(page, Play) and page.board and page.board.is_timed
        if frame.dialog and frame.dialog.title and not is_timed:  # Its layout must not change.
            page = page._replace(hints=())  # The keys are the dialog's now.
        player = None
        if isinstance(page, Play):
            player = draw_play(canvas, theme, self._camera, page, self._hood)
        elif isinstance(page, StepPage):
            from gridcade._terminal.pages.step import draw_step  # Late, to keep start-up quick.

            draw_step(canvas, theme, page)
        else:
            _DRAW_PAGE[type(page)](canvas, theme, page)
        if frame.dialog:
            draw_dialog(canvas, theme, frame.dialog, player)
        canvas.height = height
        canvas.put_all(0, height - len(notice), notice)
        return canvas

    def _has_room_below(self, page: Page, width: int, height: int, rows: int) -> bool:
        """Whether the page is of a timed field, none of whose cells are in the last `rows`."""
        if not (rows and isinstance(page, Play) and page.board and page.board.is_timed):
            return False
        trial = Canvas(width, height, self.theme.style("plain"))
        draw_play(trial, self.theme, Camera(), page, self._hood)
        field = next(region.rect for region in trial.regions if region.cell_at)
        return field.y + field.height - 1 <= height - rows

    def click(self, app: App, mouse: Mouse) -> None:
        self._pointer.regions = self._canvas.regions
        if mouse.is_right:
            self._pointer.right_move(mouse.x, mouse.y)
            if mouse.released:
                self._pointer.right_release(app)
            else:
                self._pointer.right_click(app, mouse.x, mouse.y, mouse.dragging)
            return
        act = self._pointer.drag if mouse.dragging else self._pointer.press
        act = self._pointer.release if mouse.released else act
        act(app, mouse.x, mouse.y)
