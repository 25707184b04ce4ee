"""The browser's front end with no browser: a fake worker, and a clock that the test winds."""

import json
from itertools import pairwise

from gridcade import _site
from gridcade._browser.elements import Element
from gridcade._store.store import home
from tests.support.pixels import PixelPlayer


class FakeWorker:
    """Stands in for `site/worker/game.js`, and records what Python asks of it."""

    def __init__(self):
        self.frames = []  # The drawing calls of each frame.
        self.posted = []  # The messages to the page, each as [kind, *data].

    def draw(self, calls):
        self.frames.append(json.loads(calls))

    def measure(self, words, size, face):
        return len(words) * size / 2

    def post(self, message):
        self.posted.append(json.loads(message))


class Tab(PixelPlayer):
    """The site as `_site.start` makes it. The test plays the page's part, with `send` and `sent`.

    It needs the fixture `own_toolkit`, which every test in tests/browser has.
    """

    def __init__(self, screen=None, size=(1280, 720), density=1, worker=None):
        """`screen` makes a screen to open over the home screen. `size` is in device pixels."""
        self.now = 0.0
        self.worker = worker or FakeWorker()
        self.session = _site.start(self.worker, folder=home(), clock=lambda: self.now)
        self.app = self.session.app
        if screen:
            self.app.open(screen(self.app.context))
        self.send("size", *size, density)

    def send(self, kind, *data):
        """Send a message from the page, and let the next frame come."""
        self.session.receive(json.dumps([kind, *data]))
        return self.wait(0)

    def sent(self, kind):
        """The data of each message of this kind that the page has been sent."""
        return [data for each, *data in self.worker.posted if each == kind]

    def wait(self, seconds):
        """Let time pass, and call `update` just when the worker would."""
        end = self.now + seconds
        while True:
            self.sleep = self.session.update()
            if self.sleep is None or self.now >= end:
                break
            self.now = min(end, self.now + (self.sleep or 1 / 60) + 1e-9)
        self.now = end
        return self

    def press(self, *names):
        for name in names:
            self.send("key", name, True).send("key", name, False)
        return self

    def stroke(self, *points, finger=1, lift=True):
        """Land a finger on the first pixel, and slide it through the others a little at a time."""
        self.send("finger-land", finger, *points[0])
        for (x0, y0), (x1, y1) in pairwise(points):
            for n in range(1, 11):
                self.send("finger-move", finger, x0 + (x1 - x0) * n // 10, y0 + (y1 - y0) * n // 10)
        return self.send("finger-lift", finger, *points[-1]) if lift else self

    def tap(self, where):
        return self.stroke(where if type(where) is tuple else self.region(where).center)

    def click(self, where):
        """Click a pixel, or a widget by its id."""
        at = where if type(where) is tuple else self.region(where).center
        return self.send("left-press", *at).send("left-release", *at)


class Reader(Tab):
    """A player who knows the game only by its elements."""

    @property
    def state(self):
        return self.sent("mirror")[-1][0]

    def elements(self, parts=None):
        for part in self.state["elements"] if parts is None else parts:
            element = Element(*part)
            yield element._replace(attributes=element.attributes or {})
            yield from self.elements(element.children)

    def texts(self, *tags):
        return [element.text for element in self.elements() if element.tag in tags]

    def button(self, name):
        return next(e for e in self.elements() if e.tag == "button" and e.text.startswith(name))

    def do(self, kind, element, *data):
        return self.send(kind, self.state["screen"], element.key, *data)

    def activate(self, *names):
        for name in names:
            self.do("activate", self.button(name))
        return self
