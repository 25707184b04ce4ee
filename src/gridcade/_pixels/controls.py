"""What keys, the mouse and controllers do, in any front end that shows pixels."""

import math
from collections.abc import Callable

from gridcade._core.language import later
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.display import MUTE, Display
from gridcade._pixels.image import Image
from gridcade._pixels.rect import Pixel
from gridcade._pixels.scroll import Scroll
from gridcade._ui.actions import DIRECTIONS, Action, Bindable
from gridcade._ui.app import App
from gridcade._ui.pointer import Pointer
from gridcade._ui.settings import ANIMATION_PACES
from gridcade._ui.view import Frame

NOWHERE = (-1, -1)  # Where the mouse is when it points at nothing.
_HELP = (("M", later("Sound on or off")), ("F11", later("Full screen")))
_ZOOM_HELP = ((later("+, −, wheel"), later("Zoom; drag with the right button to scroll")),)
_ZOOMS = {"=": 1, "pad-rt": 1, "-": -1, "pad-lt": -1, "0": 0}
_REPEATED = (*DIRECTIONS, Action.UNDO, Action.REDO)
_SCROLLS: dict[Bindable, int] = {Action.UP: -1, Action.DOWN: 1}
_NOTCH = 0.2  # The share of its height that a page scrolls for one notch of the wheel.
_REPEAT_DELAY, _REPEAT_TIME = 0.28, 0.09
_CLICK_SLACK = 8  # Pixels that a hand may slip during a click.


class Controls:
    """Turns named keys and mouse events into actions, using the layout of the last frame."""

    def __init__(self, app: App, display: Display, toggle_full_screen: Callable[[], None]) -> None:
        self.pointer = Pointer()
        self.mouse = NOWHERE
        self.density = 0.0  # Pixels for each point, set by a front end whose screen may be small.
        self._app = app
        self._display = display
        self._toggle_full_screen = toggle_full_screen
        self._held = ""
        self._repeat_at = math.inf
        app.context.front_end_keys, app.context.zoom_keys = _HELP, _ZOOM_HELP

    @property
    def scroll(self) -> Scroll:
        """How the dialog, or else the page, is scrolled."""
        return self._display.scroll

    def draw(self, image: Image, frame: Frame) -> Canvas:
        """Draw a frame with the current settings and mouse position, and note what is clickable."""
        context, settings = self._app.context, self._app.context.settings
        now, is_calm = context.clock(), settings.reduced_motion
        canvas = Canvas(image, now, self.mouse, is_calm=is_calm, density=self.density)
        canvas.pace, canvas.on_touch = ANIMATION_PACES[settings.animation], context.on_touch
        self._display.draw(canvas, frame, muted=not settings.sound)
        self.pointer.regions = canvas.regions
        return canvas

    def repeat(self) -> bool:
        """Press a held key again if it is time. Done here so that controllers repeat too."""
        now = self._app.context.clock()
        if now < self._repeat_at:
            return False
        self._repeat_at = now + _REPEAT_TIME
        self._app.act_on(self._held)
        return True

    def time_to_repeat(self) -> float | None:
        """Seconds until `repeat` has work to do, or None if no key is held."""
        wait = self._repeat_at - self._app.context.clock()
        return None if wait == math.inf else max(0.0, wait)

    def stop_repeating(self) -> None:
        self._repeat_at = math.inf

    def interrupt(self) -> None:
        """Let go of the keys and pause, since the player may no longer be watching."""
        self.stop_repeating()
        self._app.interrupt()

    def key(self, key: str, pressed: bool, pad: int = 0) -> None:
        """Handle a key's press or release, on the keyboard or on controller number `pad`."""
        if not pressed:
            self._repeat_at = math.inf if key == self._held else self._repeat_at
            return
        self._held, self._repeat_at = key, math.inf
        if key == "ctrl-c":
            self._app.copy()
        elif key == "ctrl-v":
            self._app.paste(self._app.context.clipboard() or "")
        elif self._app.raw_keys:
            self._app.press(key)
        elif not self._app.claim_key(key, pad):
            action = self._app.meaning(key)
            if action == Action.OTHER and self._front_end_key(key):
                return
            if action in _SCROLLS and self.scroll.step(_SCROLLS[action]):
                return
            had_dialog = self._app.frame().dialog
            self._app.act_on(key)
            # A key that has just opened or closed a dialog must not go on to act there.
            may_repeat = action in _REPEATED and self._app.running
            if may_repeat and bool(had_dialog) == bool(self._app.frame().dialog):
                self._repeat_at = self._app.context.clock() + _REPEAT_DELAY

    def left_press(self, x: int, y: int) -> None:
        self.mouse = x, y
        region = self.pointer.region_at(x, y)
        if region and region.action == MUTE:
            self._toggle_sound()
        else:
            self.pointer.press(self._app, x, y)

    def left_release(self, x: int, y: int) -> None:
        self.pointer.release(self._app, x, y)

    def right_press(self, x: int, y: int) -> None:
        self.mouse = x, y
        self.pointer.right_click(self._app, x, y, dragged=False)

    def right_release(self) -> None:
        self.pointer.right_release(self._app)

    def move(self, to: Pixel, by: Pixel, buttons: tuple[bool, bool, bool]) -> None:
        """Handle a mouse move. `buttons` says whether the left, middle and right ones are held."""
        self.mouse = to
        left, middle, right = buttons
        self.pointer.right_move(*to, _CLICK_SLACK)
        if left:
            self.pointer.drag(self._app, *to)
        elif not ((middle or right) and self.pan(*by)):
            # A window that opens under the mouse reports a move of nothing, which chooses nothing.
            if any(by):
                self.pointer.hover(self._app, *to)
            if right:
                self.pointer.right_click(self._app, *to, dragged=True)

    def wheel(self, notches: int, with_ctrl: bool) -> None:
        """Scroll the page, or else zoom the board."""
        if self.scroll.most:
            self.scroll.move(-notches * _NOTCH * self.scroll.area.height)
        elif with_ctrl or not self._app.wheel(notches):
            self.zoom(notches)

    def zoom(self, notches: int) -> bool:
        painter = self._display.painter
        return painter is not None and painter.zoom(notches)

    def pan(self, dx: float, dy: float) -> bool:
        painter = self._display.painter
        return painter is not None and painter.pan(dx, dy)

    def _front_end_key(self, key: str) -> bool:
        """Handle the keys for sound, full screen and zoom. Return whether `key` did anything."""
        if key == "m":
            self._toggle_sound()
        elif key == "f11":
            self._toggle_full_screen()
        elif key in _ZOOMS:
            return self.zoom(_ZOOMS[key])
        return key in ("m", "f11")

    def _toggle_sound(self) -> None:
        settings = self._app.context.settings
        settings.change("sound", not settings.sound)
