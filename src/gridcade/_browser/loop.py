"""The browser's game loop. The worker calls it, and it draws only when something has changed."""

from base64 import b64encode
from collections.abc import Callable

from gridcade._browser.address import Address
from gridcade._browser.bridge import Bridge
from gridcade._browser.editor import Editor
from gridcade._browser.image import CanvasToolkit
from gridcade._browser.input import Input
from gridcade._browser.mirror import Mirror
from gridcade._core.colours import clear_theme_caches
from gridcade._pixels.image import use_toolkit
from gridcade._pixels.session import PixelSession
from gridcade._pixels.sound import RATE, SOUNDS, samples
from gridcade._ui.app import App

_LEAST_WAIT = 0.001  # Never 0, which asks for a frame, and a hidden tab gets none.


class Session(PixelSession):
    """An app on a web page: it takes in the page's messages and time, and draws frames."""

    def __init__(self, app: App, bridge: Bridge, open_lesson: Callable[[App, str], None]) -> None:
        super().__init__(app)
        self.bridge = bridge
        self._toolkit = CanvasToolkit(bridge.worker)
        use_toolkit(self._toolkit)
        self._screen = self._toolkit.screen((0, 0))
        self._input = Input(app, bridge, self.controls)
        self._mirror, self._editor = Mirror(app, bridge), Editor(app, bridge)
        self._address = Address(app, bridge, open_lesson)
        self._is_hidden = False
        self._sent_sounds: set[str] = set()
        bridge.on("size", self._resize)
        bridge.on("interrupt", self.controls.interrupt)
        bridge.on("hidden", self._hide)
        bridge.on("repaint", self._repaint)

    def receive(self, message: str) -> None:
        self.bridge.receive(message)
        self.stale = True

    def update(self) -> float | None:
        """Advance and draw. Returns the seconds until the next call: 0 for the next frame."""
        self.advance()
        if self.stale and self._screen.width and self._screen.height and not self._is_hidden:
            self._draw()
            if self.stale:
                return 0
        waits = self.app.sleep_time(), self.controls.time_to_repeat()
        return min((max(_LEAST_WAIT, wait) for wait in waits if wait is not None), default=None)

    def rescue(self) -> None:
        """Save what can be saved, after an exception has ended the game."""
        try:
            self.app.close()
        finally:
            self.app.context.store.writer.flush(timeout=0, retry=True)

    def toggle_full_screen(self) -> None:
        self.bridge.send("full-screen")

    def play_sound(self, name: str) -> None:
        if name not in self._sent_sounds:
            self._sent_sounds.add(name)
            self.bridge.send("sound-samples", name, RATE, b64encode(samples(SOUNDS[name])).decode())
        self.bridge.send("sound", name)

    def _draw(self) -> None:
        frame = self.app.frame()
        canvas = self.present(self._screen, frame)
        self._toolkit.flush()
        self._input.share_keys()
        self._editor.show(frame, canvas)  # First, as the mirror takes the focus once it has gone.
        self._mirror.show(frame, canvas)
        self._address.show(frame)

    def _resize(self, width: int, height: int, density: float) -> None:
        # A phone's address bar and keyboard change only the height, which is no reason to pause.
        if self._screen.width not in (0, width):
            self.controls.interrupt()
        self.controls.density = density
        if (width, height) != self._screen.rect.size:
            self._screen = self._toolkit.screen((width, height))

    def _hide(self, is_hidden: bool) -> None:
        self._is_hidden = is_hidden
        if is_hidden:
            self.controls.interrupt()

    def _repaint(self) -> None:
        """Make every image again: a font has arrived, or the browser has emptied its canvases."""
        clear_theme_caches()
        self.display.forget()
