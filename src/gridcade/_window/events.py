"""Translates pygame's events into calls on the controls and the app."""

import pygame

from gridcade._pixels.controls import Controls
from gridcade._ui.app import App
from gridcade._ui.screens.opening import open_dropped
from gridcade._window.keys import key_name
from gridcade._window.pads import Pads
from gridcade._window.system import pixel_density

_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
# The player may no longer be watching, so a game pauses.
_INTERRUPTIONS = (
    pygame.WINDOWFOCUSLOST,
    pygame.WINDOWMINIMIZED,
    pygame.WINDOWSIZECHANGED,
    pygame.CONTROLLERDEVICEREMOVED,
)


class Events:
    """Handles the events of one window: keys, text, the mouse, controllers and dropped files."""

    def __init__(self, app: App, window: pygame.Window, controls: Controls) -> None:
        self.pads = Pads()
        self._app = app
        self._window = window
        self._controls = controls

    def handle(self, event: pygame.Event) -> None:
        app, controls = self._app, self._controls
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            if key := key_name(event):
                controls.key(key, event.type == pygame.KEYDOWN)
            elif event.type == pygame.KEYUP:
                controls.stop_repeating()
        elif event.type in _MOUSE:
            self._mouse(event)
        elif event.type == pygame.TEXTEDITING and app.typing:
            app.compose(event.text)
        elif event.type == pygame.TEXTINPUT and app.typing:
            app.compose("")
            app.press("", event.text)
        elif event.type == pygame.DROPFILE:
            app.open(open_dropped(app.context, event.file))
        elif event.type in _INTERRUPTIONS:
            controls.interrupt()
        for key, pressed in self.pads.changes(event):
            controls.key(key, pressed, self.pads.number(event))

    def _mouse(self, event: pygame.Event) -> None:
        controls = self._controls
        if event.type == pygame.MOUSEMOTION:
            controls.move(self._pixel(event.pos), self._pixel(event.rel), event.buttons)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            controls.left_press(*self._pixel(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            controls.right_press(*self._pixel(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            controls.left_release(*self._pixel(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            controls.right_release()
        elif event.type == pygame.MOUSEWHEEL and event.y:
            controls.wheel(1 if event.y > 0 else -1, bool(pygame.key.get_mods() & pygame.KMOD_CTRL))

    def _pixel(self, point: tuple[int, int]) -> tuple[int, int]:
        density = pixel_density(self._window)
        return round(point[0] * density), round(point[1] * density)
