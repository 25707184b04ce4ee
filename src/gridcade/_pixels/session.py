"""The part of the game loop that the window and the browser share."""

from abc import ABC, abstractmethod

from gridcade._pixels.canvas import Canvas
from gridcade._pixels.controls import Controls
from gridcade._pixels.display import Display
from gridcade._pixels.image import Image
from gridcade._pixels.sound import Listener
from gridcade._ui.app import App
from gridcade._ui.view import Frame, Play


class PixelSession(ABC):
    """An app that is shown in pixels. A front end adds its events, and decides when to draw."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.display = Display()
        self.controls = Controls(app, self.display, self.toggle_full_screen)
        self.stale = True  # Whether the display shows something out of date.
        self._listener = Listener()

    @abstractmethod
    def toggle_full_screen(self) -> None: ...

    @abstractmethod
    def play_sound(self, name: str) -> None:
        """Play one of the `SOUNDS`."""

    def advance(self) -> None:
        """Do what is due by now: repeat a held key, and tick the screens."""
        if self.app.running and self.controls.repeat():
            self.stale = True
        if self.app.tick():
            self.stale = True

    def present(self, image: Image, frame: Frame) -> Canvas:
        """Draw a frame, and play the sound of what has happened since the last one."""
        canvas = self.controls.draw(image, frame)
        self.stale = canvas.moving
        if isinstance(frame.page, Play) and frame.page.board:
            sound = self._listener.new_sound(frame.page.board)
            if sound and self.app.context.settings.sound:
                self.play_sound(sound)
        return canvas
