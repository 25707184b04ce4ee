"""What the keyboard, mouse and controllers do to the app and the window."""

import math

import pygame

from gridcade._core.geometry import Direction, Rect
from gridcade._core.language import later
from gridcade._ui.actions import DIRECTIONS, Action
from gridcade._ui.app import App
from gridcade._ui.opening import open_dropped
from gridcade._ui.pointer import Pointer
from gridcade._ui.view import Home, Id
from gridcade._window.display import MUTE, Display
from gridcade._window.keys import key_name
from gridcade._window.pads import Pads
from gridcade._window.system import clipboard_text, pixel_density

HELP = (("M", later("Sound on or off")), ("F11", later("Full screen")))
ZOOM_HELP = ((later("+, −, wheel"), later("Zoom; drag with the right button to scroll")),)
_ZOOMS = {"=": 1, "pad-rt": 1, "-": -1, "pad-lt": -1, "0": 0}
_REPEATED = (*DIRECTIONS, Action.UNDO, Action.REDO)
_REPEAT_DELAY, _REPEAT_TIME = 0.28, 0.09
_LOOKED_AWAY = (
    pygame.WINDOWFOCUSLOST,
    pygame.WINDOWMINIMIZED,
    pygame.WINDOWSIZECHANGED,
    pygame.CONTROLLERDEVICEREMOVED,
)


class Controls:
    def __init__(self, app: App, window: pygame.Window, display: Display) -> None:
        self.pointer = Pointer()
        self.pads = Pads()
        self.mouse = (-1, -1)
        self._app = app
        self._window = window
        self._display = display
        self._full_screen = False
        self._held = ""
        self._repeat_at = math.inf

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._keyboard(event)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._mouse(event)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.pointer.release(self._app, *self._pixel(event.pos))
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self._wheel(1 if event.y > 0 else -1)
        elif event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING) and self._app.typing:
            self._text(event)
        elif event.type == pygame.DROPFILE:
            self._app.open(open_dropped(self._app.context, event.file))
        elif event.type in _LOOKED_AWAY:
            self._repeat_at = math.inf
            self._app.interrupt()
        for key, pressed in self.pads.changes(event):
            self._key(key, pressed, self.pads.number(event))

    def repeat(self) -> bool:
        """Press a held key again if it is time. Done here so that controllers repeat too."""
        now = self._app.context.clock()
        if now < self._repeat_at:
            return False
        self._repeat_at = now + _REPEAT_TIME
        self._press(self._held)
        return True

    def _keyboard(self, event: pygame.Event) -> None:
        if key := key_name(event):
            self._key(key, event.type == pygame.KEYDOWN)
        elif event.type == pygame.KEYUP:
            self._repeat_at = math.inf

    def _text(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTEDITING:
            self._app.compose(event.text)
        else:
            self._app.compose("")
            self._app.press("", event.text)

    def _key(self, key: str, pressed: bool, pad: int = 0) -> None:
        if not pressed:
            self._repeat_at = math.inf if key == self._held else self._repeat_at
            return
        self._held, self._repeat_at = key, math.inf
        if key in ("ctrl-c", "ctrl-v"):
            self._edit(key)
            return
        if self._app.raw_keys:
            self._app.press(key)
            return
        if self._app.claim_key(key, pad):
            return
        action = self._app.meaning(key)
        if action == Action.OTHER and self._own_key(key):
            return
        had_dialog = self._app.frame().dialog
        self._press(key)
        # A key that has just opened or closed a dialog must not go on to act there.
        if (
            action in _REPEATED
            and self._app.running
            and bool(had_dialog) == bool(self._app.frame().dialog)
        ):
            self._repeat_at = self._app.context.clock() + _REPEAT_DELAY

    def _own_key(self, key: str) -> bool:
        if key == "m":
            self._toggle_sound()
        elif key == "f11":
            self._full_screen = not self._full_screen
            if self._full_screen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
        elif key in _ZOOMS:
            return self._zoom(_ZOOMS[key])
        return key in ("m", "f11")

    def _press(self, key: str) -> None:
        frame, action = self._app.frame(), self._app.meaning(key)
        if action in DIRECTIONS and isinstance(frame.page, Home) and not frame.dialog:
            self._move_focus(frame.page.focus, DIRECTIONS[action])
        else:
            self._app.act_on(key)

    def _move_focus(self, focus: Id, way: Direction) -> None:
        """Cards lie in a grid, so the focus goes to the nearest one that way."""
        rects = {region.focus: region.rect for region in self.pointer.regions if region.focus}
        if focus not in rects:
            return

        def offset(rect: Rect) -> tuple[float, float]:
            dx, dy = pygame.Vector2(pygame.Rect(rect).center) - pygame.Rect(rects[focus]).center
            return dx * way.dx + dy * way.dy, abs(dx * way.dy + dy * way.dx)

        offsets = {id: offset(rect) for id, rect in rects.items()}
        ahead = {id: along + 3 * aside for id, (along, aside) in offsets.items() if along > 1}
        self._app.point_at(min(ahead, key=ahead.__getitem__, default=focus))

    def _mouse(self, event: pygame.Event) -> None:
        self.mouse = x, y = self._pixel(event.pos)
        app, painter = self._app, self._display.painter
        if event.type == pygame.MOUSEBUTTONDOWN:
            if event.button == pygame.BUTTON_LEFT:
                region = self.pointer.region_at(x, y)
                if region and region.action == MUTE:
                    self._toggle_sound()
                else:
                    self.pointer.press(app, x, y)
            elif event.button == pygame.BUTTON_RIGHT:
                self.pointer.rub(app, x, y, dragged=False)
        elif event.buttons[0]:
            self.pointer.drag(app, x, y)
        elif not (any(event.buttons) and painter and painter.pan(*self._pixel(event.rel))):
            self.pointer.hover(app, x, y)
            if event.buttons[2]:
                self.pointer.rub(app, x, y, dragged=True)

    def _pixel(self, point: tuple[int, int]) -> tuple[int, int]:
        density = pixel_density(self._window)
        return round(point[0] * density), round(point[1] * density)

    def _edit(self, key: str) -> None:
        if key == "ctrl-v":
            self._app.paste(clipboard_text())
        else:
            self._app.copy()

    def _toggle_sound(self) -> None:
        settings = self._app.context.settings
        settings.change("sound", not settings.sound)

    def _wheel(self, notches: int) -> None:
        if pygame.key.get_mods() & pygame.KMOD_CTRL or not self._app.wheel(notches):
            self._zoom(notches)

    def _zoom(self, notches: int) -> bool:
        painter = self._display.painter
        return painter is not None and painter.zoom(notches)
