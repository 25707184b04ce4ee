"""Passes the page's keys, mouse, fingers, controllers and clipboard on to the controls."""

from collections.abc import Callable

from gridcade._browser.bridge import Bridge
from gridcade._core.language import tr
from gridcade._pixels.controls import NOWHERE, Controls
from gridcade._pixels.sticks import Sticks
from gridcade._pixels.touch import Touch
from gridcade._ui.app import App

# The browser has uses for these, so the game takes each only on a screen that has one too.
_SHARED_KEYS = frozenset(("tab", "ctrl-s", "ctrl-y", "ctrl-z", *(f"f{n}" for n in range(1, 13))))


class Input:
    """Handles the messages of `input.js`, `keys.js`, `pads.js` and `clipboard.js` in site/page."""

    def __init__(self, app: App, bridge: Bridge, controls: Controls) -> None:
        self._app, self._bridge, self._controls = app, bridge, controls
        self._sticks, touch = Sticks(), Touch(app, controls)
        self._left_keys: frozenset[str] | None = None
        app.context.copy = lambda text: bridge.send("copy", text)
        app.context.ask_for_paste = lambda: bridge.send("read-clipboard")
        handlers: dict[str, Callable[..., object]] = {
            "key": self._key,
            "tilt": self._tilt,
            "left-press": self._left_press,
            "left-release": controls.left_release,
            "right-press": controls.right_press,
            "right-release": controls.right_release,
            "mouse-move": controls.move,
            "mouse-leave": self._mouse_leave,
            "wheel": controls.wheel,
            "touch-screen": self._use_touch,
            "finger-land": touch.land,
            "finger-move": touch.move,
            "finger-lift": touch.lift,
            "no-fingers": touch.cancel,
            "paste": app.paste,
            "clipboard-refused": self._clipboard_refused,
        }
        for kind, handler in handlers.items():
            bridge.on(kind, handler)

    def share_keys(self) -> None:
        """Tell the page which keys to leave to the browser on this screen, if that has changed."""
        screen = self._app.screens[-1]
        left = _SHARED_KEYS.difference(screen.shortcuts, self._app.context.keys.of(screen.listens))
        if screen.raw_keys and not screen.typing:
            left = frozenset()  # The player is choosing a key for an action.
        if left != self._left_keys:
            self._left_keys = left
            self._bridge.send("browser-keys", sorted(left))

    def _key(self, key: str, pressed: bool, pad: int = 0) -> None:
        if pressed and not self._app.typing:  # A phone has a keyboard for typing.
            self._app.context.on_touch = False
        self._controls.key(key, pressed, pad)

    def _tilt(self, pad: int, axis: str, value: float) -> None:
        for key, pressed in self._sticks.tilt(pad, axis, value):
            self._key(key, pressed, pad)

    def _left_press(self, x: int, y: int) -> None:
        self._app.context.on_touch = False
        self._controls.left_press(x, y)

    def _mouse_leave(self) -> None:
        self._controls.mouse = NOWHERE

    def _use_touch(self) -> None:
        self._app.context.on_touch = True

    def _clipboard_refused(self) -> None:
        self._app.context.tell(tr("The browser did not let gridcade use the clipboard."))
