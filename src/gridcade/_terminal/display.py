"""Frames drawn onto canvases, and clicks on them sent back to the app."""

from gridcade._app.app import App
from gridcade._app.view import Cover, Frame, Home
from gridcade._terminal.camera import Camera
from gridcade._terminal.canvas import Canvas, Region
from gridcade._terminal.inputs import Mouse
from gridcade._terminal.menus import draw_cover, draw_dialog, draw_home
from gridcade._terminal.play import draw_play
from gridcade._terminal.theme import Theme

SMALLEST = (30, 10)


class Display:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._camera = Camera()
        self._canvas = Canvas(0, 0, theme.style("plain"))
        self._dragged: Region | None = None

    def draw(self, frame: Frame, width: int, height: int) -> Canvas:
        theme, page = self._theme, frame.page
        self._canvas = canvas = Canvas(width, height, theme.style("plain"))
        if width < SMALLEST[0] or height < SMALLEST[1]:
            lines = ["Terminal too small", "Needs {}x{}".format(*SMALLEST)]
            canvas.put_all(0, 0, [theme.text(line) for line in lines])
            return canvas
        player = None
        if isinstance(page, Home):
            draw_home(canvas, theme, page)
        elif isinstance(page, Cover):
            draw_cover(canvas, theme, page)
        else:
            player = draw_play(canvas, theme, self._camera, page)
        if frame.dialog:
            draw_dialog(canvas, theme, frame.dialog, player)
        return canvas

    def click(self, app: App, mouse: Mouse) -> None:
        if not mouse.dragging:
            region = self._canvas.region_at(mouse.x, mouse.y)
            self._dragged = region if region and not region.action else None
            if region:
                app.point_at(region.focus)
            if region and region.action:
                app.click(region.action)
        if self._dragged:
            bar = self._dragged.rect
            app.slide(self._dragged.focus, (mouse.x - bar.x) / (bar.width - 1))
