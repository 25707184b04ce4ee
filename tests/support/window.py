"""The window on SDL's dummy driver, with real events and a clock that the test winds."""

import os
from functools import cache

from gridcade._shell.starting import new_context
from gridcade._ui.actions import Action

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame

from gridcade._pixels.canvas import Canvas
from gridcade._ui.app import App
from gridcade._window.image import PygameImage
from gridcade._window.keys import SCANCODES
from gridcade._window.loop import Session
from gridcade._window.system import open_window
from tests.support.drawing import towards

CODES = {name: code for code, name in reversed(SCANCODES.items())}
_window = cache(open_window)


class Window:
    def __init__(self, first_screen, size=(1280, 720)):
        self.now = 0.0
        self.app = App(first_screen(new_context(lambda: self.now)))
        window = _window()
        window.size = size
        window.get_surface()
        pygame.event.clear()
        self.session = Session(self.app, window)
        self.session.draw()

    @property
    def surface(self):
        return self.session.window.get_surface()

    @property
    def game(self):
        return self.app.frame().page.board.game

    @property
    def dialog(self):
        dialog = self.app.frame().dialog
        return dialog and dialog.title

    def send(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        return self.wait(0)

    def wait(self, seconds):
        """Let time pass as it would at 60 frames a second, and draw the last frame."""
        end = self.now + seconds
        while True:
            self.now = min(end, self.now + 1 / 60)
            self.open = self.session.update()
            if self.open and self.session.stale and (seconds < 1 or end - self.now < 0.5):
                self.session.draw()
            if self.now >= end or not self.open:
                return self

    def move(self, share=0.0):
        """Go to a share of the way through Snake's next step."""
        self.wait(self.app.wait() + 1e-9)
        return self.wait(share * (self.app.wait() or 0))

    def hunt(self, until):
        while not until():
            self.app.press(towards(self.game, self.game.foods[0]).value)
            self.now += self.app.wait() + 1e-9
            self.app.tick()
        self.session.draw()
        return self

    def key(self, kind, name, unicode="", mod=0):
        code = CODES["/" if name == "?" else name]
        return self.send(kind, scancode=code, unicode="?" if name == "?" else unicode, mod=mod)

    def press(self, *names):
        for name in names:
            self.key(pygame.KEYDOWN, name).key(pygame.KEYUP, name)
        return self

    def region(self, id):
        """By its widget's id, or its action's name."""
        regions = self.session.controls.pointer.regions
        wanted = id, Action.__members__.get(id.upper()) if isinstance(id, str) else id
        return pygame.Rect(next(r.rect for r in regions if (r.action or r.focus) in wanted))

    def click(self, where):
        at = where if type(where) is tuple else self.region(where).center
        return self.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)

    @property
    def view(self):
        return next(r.cell_at for r in self.session.controls.pointer.regions if r.cell_at).__self__

    def centre(self, x, y):
        return tuple(map(int, self.view.centre(x, y)))

    def canvas(self):
        return Canvas(PygameImage(self.surface), self.now)

    def without_dialog(self):
        return self.canvas(), self.app.frame()._replace(dialog=None), False
