"""The browser's game loop. The worker calls it, and it draws only when something has changed."""

from gridcade._browser.bridge import Bridge
from gridcade._browser.image import CanvasToolkit
from gridcade._browser.mirror import Mirror
from gridcade._pixels.controls import Controls
from gridcade._pixels.display import Display
from gridcade._pixels.image import use_toolkit
from gridcade._ui.app import App


class Session:
    """An app on a web page: it takes in the page's messages and time, and draws frames."""

    def __init__(self, app: App, bridge: Bridge) -> None:
        self.app, self.bridge = app, bridge
        self._toolkit = CanvasToolkit(bridge.worker)
        use_toolkit(self._toolkit)
        self._screen = self._toolkit.screen((1, 1))
        self.controls = Controls(app, Display(), lambda: bridge.send("full-screen"))
        self._mirror = Mirror(app, bridge)
        self._is_stale = False  # Whether the canvas shows something out of date.
        bridge.on("size", self._resize)
        bridge.on("key", self.controls.key)
        bridge.on("left-press", self.controls.left_press)
        bridge.on("left-release", self.controls.left_release)

    def receive(self, message: str) -> None:
        self.bridge.receive(message)
        self._is_stale = True

    def update(self) -> float | None:
        """Advance and draw. Returns the seconds until the next call: 0 for the next frame."""
        if self.app.tick() or self._is_stale:
            canvas = self.controls.draw(self._screen, frame := self.app.frame())
            self._is_stale = canvas.moving
            self._toolkit.flush()
            self._mirror.show(frame, canvas)
        return 0 if self._is_stale else self.app.sleep_time()

    def _resize(self, width: int, height: int, density: float) -> None:
        self._screen = self._toolkit.screen((width, height))
