"""Drawing a whole frame: the page, and over it any dialog and notice."""

from collections.abc import Hashable

from gridcade._pixels.canvas import TAP, Canvas
from gridcade._pixels.image import Image, toolkit
from gridcade._pixels.pages import bars, compact_list, home, lesson, lists, lobby, menus, play
from gridcade._pixels.painter import PixelPainter, painter_for
from gridcade._pixels.rect import Rect, placed
from gridcade._pixels.scroll import Scroll
from gridcade._pixels.widgets import round_button
from gridcade._ui import view

MUTE = "mute"


class Display:
    """Draws frames one after another, and keeps the painter of the board that is shown."""

    def __init__(self) -> None:
        self.painter: PixelPainter | None = None
        self._last_painter: PixelPainter | None = None  # It stays while a menu hides its board.
        # The home screen's pictures load every game, so the first frame may leave them out.
        self.with_home_pictures = True
        self._page_scroll, self._dialog_scroll = Scroll(), Scroll()
        self.scroll = self._page_scroll  # That of the dialog, or else of the page.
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
        self._page_scroll.begin(_subject(frame.page))
        self._dialog_scroll.begin(dialog and dialog.title)
        self.scroll = self._dialog_scroll if dialog else self._page_scroll
        box = Rect(0, 0, 0, 0)
        self._take_painter(frame.page)
        board_room, dialog_room = self._share(canvas, dialog) or (None, None)
        player = self._draw_page(canvas, frame.page, frame.notice, board_room)
        canvas.mouse = mouse
        if dialog:
            canvas.regions.clear()
            canvas.code_box = None
        if dialog and dialog.title:
            if self._dialog_since is None:
                self._dialog_since = canvas.now
            if self._veil is None or self._veil.rect != canvas.rect:
                self._veil = toolkit().opaque(canvas.rect.size, like=canvas.image)
            age = canvas.now - self._dialog_since
            box = menus.draw_dialog(
                canvas, dialog, age, player, self._veil, self.scroll, dialog_room
            )
        else:
            self._dialog_since = None
        if frame.notice:
            menus.draw_notice(canvas, frame.notice)
        corner = canvas.rect.right - canvas.px(37), canvas.px(bars.HEADER / 2)
        if not box.overlaps(placed(canvas.px(TAP), canvas.px(TAP), center=corner)):
            round_button(canvas, "muted" if muted else "sound", corner, MUTE)

    def _take_painter(self, page: view.Page) -> None:
        board = page.board if isinstance(page, view.Play | view.Lesson) else None
        if board is not (self.painter and self.painter.board):
            self.painter = painter_for(board) if board else None
            if self.painter:
                if self._last_painter and self._last_painter.board is board:
                    self.painter.notches = self._last_painter.notches
                self._last_painter = self.painter

    def _share(self, canvas: Canvas, dialog: view.Dialog | None) -> tuple[Rect, Rect] | None:
        """Return the rooms of the board and the dialog, if they are to be side by side."""
        # A large screen shows enough round a dialog, except of a win.
        is_wanted = dialog and dialog.is_about_board and (canvas.is_small or dialog.tone == "good")
        if dialog and is_wanted and self.painter:
            return menus.side_by_side(canvas, dialog, self.painter.size)
        return None

    def _draw_page(
        self, canvas: Canvas, page: view.Page, notice: str, board_room: Rect | None
    ) -> Rect | None:
        """Draw the page. In a game, return the area round the player, which dialogs avoid."""
        match page:
            case view.Play():
                covered = menus.notice_box(canvas, notice)[0].bottom + canvas.px(2) if notice else 0
                return play.draw_play(canvas, page, self.painter, covered, board_room)
            case view.Lesson():
                assert self.painter
                lesson.draw_lesson(canvas, page, self.painter)
            case view.StepPage():
                from gridcade._pixels.pages.step import draw_step  # Late, to keep start-up quick.

                draw_step(canvas, page, self._page_scroll)
            case view.Menu():
                home.draw_menu(canvas, page, self.with_home_pictures, self._page_scroll)
            case view.Cover():
                menus.draw_cover(canvas, page, self._page_scroll)
            case view.Listing() if canvas.is_compact:
                compact_list.draw_listing(canvas, page, self._page_scroll)
            case view.Listing():
                lists.draw_listing(canvas, page)
            case view.Gallery():
                lists.draw_gallery(canvas, page)
            case view.Lobby():
                lobby.draw_lobby(canvas, page, self._page_scroll)
            case view.Invitation():
                lobby.draw_invitation(canvas, page)
        return None


def _subject(page: view.Page) -> Hashable:
    """Return what tells one page from another, so that each new one is shown from its top."""
    if isinstance(page, view.Listing):
        return page.title, page.pages
    if isinstance(page, view.StepPage):
        return page.reader.visit
    return (
        page.title if isinstance(page, view.Menu | view.Cover | view.Lobby) else type(page).__name__
    )
