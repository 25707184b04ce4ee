"""The window on SDL's dummy driver, with real events and a clock that the test winds."""

import os
from functools import cache

from gridcade._shell.registry import new_context

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame

from gridcade._pixels.canvas import Canvas
from gridcade._ui.app import App
from gridcade._window.image import PygameImage
from gridcade._window.keys import SCANCODES
from gridcade._window.loop import Session
from gridcade._window.system import SMALLEST, open_window
from tests.support.pixels import PixelPlayer

CODES = {name: code for code, name in reversed(SCANCODES.items())}
_window = cache(open_window)


class Window(PixelPlayer):
    def __init__(self, first_screen, size=(1280, 720), density=0, on_touch=False):
        """`size` is in pixels. With a `density` it is laid out as a web page would be."""
        self.now = 0.0
        self.app = App(first_screen(new_context(lambda: self.now)))
        window = _window()
        window.minimum_size = (1, 1) if density else SMALLEST
        window.size = size
        window.get_surface()
        pygame.event.clear()
        self.session = Session(self.app, window)
        self.session.controls.density, self.app.context.on_touch = density, on_touch
        self.session.draw()

    @property
    def surface(self):
        return self.session.window.get_surface()

    def send(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        return self.wait(0)

    def key(self, kind, name, unicode="", mod=0):
        code = CODES["/" if name == "?" else name]
        return self.send(kind, scancode=code, unicode="?" if name == "?" else unicode, mod=mod)

    def press(self, *names):
        for name in names:
            self.key(pygame.KEYDOWN, name).key(pygame.KEYUP, name)
        return self

    def region(self, id):
        return pygame.Rect(super().region(id))

    def click(self, where):
        at = where if type(where) is tuple else self.region(where).center
        return self.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)

    def canvas(self):
        return Canvas(PygameImage(self.surface), self.now, density=self.session.controls.density)

    def without_dialog(self):
        return self.canvas(), self.app.frame()._replace(dialog=None), False
