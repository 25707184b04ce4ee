"""Drawing a whole frame: the page, and over it any dialog and notice."""

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.image import Image, toolkit
from gridcade._pixels.pages.gallery import draw_gallery
from gridcade._pixels.pages.lesson import draw_lesson
from gridcade._pixels.pages.listing import draw_listing
from gridcade._pixels.pages.lobby import draw_invitation, draw_lobby
from gridcade._pixels.pages.menus import draw_cover, draw_dialog, draw_home, draw_notice
from gridcade._pixels.pages.play import HEADER, draw_play
from gridcade._pixels.painter import PixelPainter, painter_for
from gridcade._pixels.rect import Rect
from gridcade._pixels.widgets import round_button
from gridcade._ui.view import (
    Cover,
    Frame,
    Gallery,
    Home,
    Invitation,
    Lesson,
    Listing,
    Lobby,
    Page,
    Play,
)

MUTE = "mute"


class Display:
    """Draws frames one after another, and keeps the painter of the board that is shown."""

    def __init__(self) -> None:
        self.painter: PixelPainter | None = None
        # The home screen's previews load every game, so the first frame may leave them out.
        self.with_home_pictures = True
        self._dialog_since: float | None = None
        self._veil: Image | None = None  # Black, and drawn faintly under a dialog.

    def draw(self, canvas: Canvas, frame: Frame, muted: bool) -> None:
        dialog = frame.dialog
        canvas.image.fill("ground")
        mouse = canvas.mouse
        if dialog:
            canvas.mouse = (-1, -1)  # Nothing under a dialog lights up.
        player = self._draw_page(canvas, frame.page)
        canvas.mouse = mouse
        if dialog:
            canvas.regions.clear()
        if dialog and dialog.title:
            if self._dialog_since is None:
                self._dialog_since = canvas.now
            if self._veil is None or self._veil.rect != canvas.rect:
                self._veil = toolkit().opaque(canvas.rect.size, like=canvas.image)
            draw_dialog(canvas, dialog, canvas.now - self._dialog_since, player, self._veil)
        else:
            self._dialog_since = None
        if frame.notice:
            draw_notice(canvas, frame.notice)
        corner = canvas.rect.right - canvas.px(37), canvas.px(HEADER / 2)
        round_button(canvas, "muted" if muted else "sound", corner, MUTE)

    def _draw_page(self, canvas: Canvas, page: Page) -> Rect | None:
        """Draw the page. In a game, return the area round the player, which dialogs avoid."""
        board = page.board if isinstance(page, Play | Lesson) else None
        if board is not (self.painter and self.painter.board):
            self.painter = painter_for(board) if board else None
        if isinstance(page, Home):
            draw_home(canvas, page, self.with_home_pictures)
        elif isinstance(page, Cover):
            draw_cover(canvas, page)
        elif isinstance(page, Lesson):
            assert self.painter
            draw_lesson(canvas, page, self.painter)
        elif isinstance(page, Listing):
            draw_listing(canvas, page)
        elif isinstance(page, Gallery):
            draw_gallery(canvas, page)
        elif isinstance(page, Lobby):
            draw_lobby(canvas, page)
        elif isinstance(page, Invitation):
            draw_invitation(canvas, page)
        else:
            return draw_play(canvas, page, self.painter)
        return None
