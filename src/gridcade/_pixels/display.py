"""Drawing a whole frame: the page, and over it any dialog and notice."""

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.image import Image, toolkit
from gridcade._pixels.pages import home, lesson, lists, lobby, menus, play
from gridcade._pixels.painter import PixelPainter, painter_for
from gridcade._pixels.rect import Rect
from gridcade._pixels.widgets import round_button
from gridcade._ui import view

MUTE = "mute"


class Display:
    """Draws frames one after another, and keeps the painter of the board that is shown."""

    def __init__(self) -> None:
        self.painter: PixelPainter | None = None
        # The home screen's pictures load every game, so the first frame may leave them out.
        self.with_home_pictures = True
        self._dialog_since: float | None = None
        self._veil: Image | None = None  # Black, and drawn faintly under a dialog.

    def forget(self) -> None:
        """Drop the images that are kept between frames, so that all is drawn anew."""
        self.painter = self._veil = None

    def draw(self, canvas: Canvas, frame: view.Frame, muted: bool) -> None:
        dialog = frame.dialog
        canvas.image.fill("ground")
        mouse = canvas.mouse
        if dialog:
            canvas.mouse = (-1, -1)  # Nothing under a dialog lights up.
        player = self._draw_page(canvas, frame.page, frame.notice)
        canvas.mouse = mouse
        if dialog:
            canvas.regions.clear()
        if dialog and dialog.title:
            if self._dialog_since is None:
                self._dialog_since = canvas.now
            if self._veil is None or self._veil.rect != canvas.rect:
                self._veil = toolkit().opaque(canvas.rect.size, like=canvas.image)
            menus.draw_dialog(canvas, dialog, canvas.now - self._dialog_since, player, self._veil)
        else:
            self._dialog_since = None
        if frame.notice:
            menus.draw_notice(canvas, frame.notice)
        corner = canvas.rect.right - canvas.px(37), canvas.px(play.HEADER / 2)
        round_button(canvas, "muted" if muted else "sound", corner, MUTE)

    def _draw_page(self, canvas: Canvas, page: view.Page, notice: str) -> Rect | None:
        """Draw the page. In a game, return the area round the player, which dialogs avoid."""
        board = page.board if isinstance(page, view.Play | view.Lesson) else None
        if board is not (self.painter and self.painter.board):
            self.painter = painter_for(board) if board else None
        match page:
            case view.Play():
                covered = menus.notice_box(canvas, notice)[0].bottom + canvas.px(2) if notice else 0
                return play.draw_play(canvas, page, self.painter, covered)
            case view.Lesson():
                assert self.painter
                lesson.draw_lesson(canvas, page, self.painter)
            case view.Menu():
                home.draw_menu(canvas, page, self.with_home_pictures)
            case view.Cover():
                menus.draw_cover(canvas, page)
            case view.Listing():
                lists.draw_listing(canvas, page)
            case view.Gallery():
                lists.draw_gallery(canvas, page)
            case view.Lobby():
                lobby.draw_lobby(canvas, page)
            case view.Invitation():
                lobby.draw_invitation(canvas, page)
        return None
