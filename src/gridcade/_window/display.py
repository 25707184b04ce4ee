"""Frames drawn onto a surface."""

from pygame import Surface

from gridcade._app.view import Cover, Frame, Home, Listing, Play
from gridcade._window.listing import draw_listing
from gridcade._window.menus import draw_cover, draw_dialog, draw_home, draw_notice
from gridcade._window.painters import Painter, painter_for
from gridcade._window.play import HEADER, draw_play
from gridcade._window.sketch import colour_of
from gridcade._window.stage import Stage
from gridcade._window.widgets import round_button

MUTE = "mute"


class Display:
    def __init__(self) -> None:
        self.painter: Painter | None = None
        self._dialog_since: float | None = None
        self._veil = Surface((1, 1))

    def draw(self, stage: Stage, frame: Frame, muted: bool) -> None:
        page, dialog, player = frame.page, frame.dialog, None
        stage.surface.fill(colour_of("ground"))
        mouse = stage.mouse
        if dialog:
            stage.mouse = (-1, -1)  # Nothing under a dialog lights up.
        board = page.board if isinstance(page, Play) else None
        if board is not (self.painter and self.painter.board):
            self.painter = painter_for(board) if board else None
        if isinstance(page, Home):
            draw_home(stage, page)
        elif isinstance(page, Cover):
            draw_cover(stage, page)
        elif isinstance(page, Listing):
            draw_listing(stage, page)
        else:
            player = draw_play(stage, page, self.painter)
        stage.mouse = mouse
        if dialog:
            stage.regions.clear()
        if dialog and dialog.title:
            if self._dialog_since is None:
                self._dialog_since = stage.now
            if self._veil.size != stage.surface.size:
                self._veil = Surface(stage.surface.size, 0, stage.surface)
            draw_dialog(stage, dialog, stage.now - self._dialog_since, player, self._veil)
        else:
            self._dialog_since = None
        if frame.notice:
            draw_notice(stage, frame.notice)
        corner = stage.rect.right - stage.px(37), stage.px(HEADER / 2)
        round_button(stage, "muted" if muted else "sound", corner, MUTE)
