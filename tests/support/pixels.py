"""Playing in pixels on a clock that the test winds, and an `Image` that only records its calls."""

from itertools import chain, count
from weakref import WeakSet

from gridcade._pixels.image import Image, Toolkit, colour_of, toolkit
from gridcade._pixels.session import PixelSession
from gridcade._shell.registry import new_context
from gridcade._ui.actions import Action
from gridcade._ui.app import App
from tests.support.drawing import towards


def scrolled_through(player):
    """Draws the dialog or the page from its top to its end, and yields after each frame."""
    scroll = player.session.controls.scroll
    scroll.move(-scroll.most)
    while True:
        player.session.stale = True
        yield player.wait(0)
        if not scroll.move(max(1, scroll.area.height // 4)):
            return


class PixelPlayer:
    """What tests do with any front end that shows pixels. It needs `app`, `now` and `session`."""

    @property
    def game(self):
        return self.app.frame().page.board.game

    @property
    def dialog(self):
        dialog = self.app.frame().dialog
        return dialog and dialog.title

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

    def region(self, id):
        """By its widget's id, or its action's name. If need be, the page is scrolled to it."""
        wanted = id, Action.__members__.get(id.upper()) if isinstance(id, str) else id
        return next(
            region.rect
            for _ in chain([None], scrolled_through(self))
            for region in self.session.controls.pointer.regions
            if (region.action or region.focus) in wanted
        )

    @property
    def view(self):
        return next(r.cell_at for r in self.session.controls.pointer.regions if r.cell_at).__self__

    def centre(self, x, y):
        return tuple(map(int, self.view.centre(x, y)))


class RecordingImage(Image):
    """It knows sprites by number, as a front end on the far side of a boundary would."""

    _numbers = count()

    def __init__(self, recorder, maker, width, height):
        super().__init__(width, height)
        self.number, self._record = next(self._numbers), recorder.calls.append
        recorder.made.append(maker)
        recorder.alive.add(self)

    def put(self, sprite, corner, part=None):
        self._record(("put", self.number, sprite.number, corner, part))

    def put_many(self, sprite, corners):
        self._record(("put_many", self.number, sprite.number, tuple(corners)))

    def put_faded(self, sprite, corner, opacity):
        self._record(("put_faded", self.number, sprite.number, corner, opacity))

    def fill(self, colour, rect=None):
        self._record(("fill", self.number, colour_of(colour), rect))

    def lighten(self, colour, rect):
        self._record(("lighten", self.number, colour_of(colour), rect))

    def clear(self):
        self._record(("clear", self.number))

    def veil(self, colour, rect, holes):
        self._record(("veil", self.number, colour_of(colour), rect, tuple(holes)))

    def clip(self, rect):
        self._record(("clip", self.number, rect))


class Recorder(Toolkit):
    def __init__(self):
        self.calls = []  # Every drawing call on any image, in order.
        self.made = []  # For each image, the name of the method that made it.
        self.alive = WeakSet()

    def opaque(self, size, like=None):
        return RecordingImage(self, "opaque", *size)

    def transparent(self, size):
        return RecordingImage(self, "transparent", *size)

    def shapes(self, side, unit, angle, shapes):
        self.calls.append(("shapes", side, unit, angle, shapes))
        return RecordingImage(self, "shapes", side, side)

    def text(self, words, size, colour, face):
        self.calls.append(("text", words, size, colour_of(colour), face))
        return RecordingImage(self, "text", self.measure(words, size, face), size * 4 // 3)

    def measure(self, words, size, face):
        return len(words) * size // 2


class RecordedSession(PixelSession):
    """A whole front end, but for a toolkit's events."""

    def __init__(self, app, size):
        super().__init__(app)
        self.image = toolkit().opaque(size)

    def toggle_full_screen(self):
        pass

    def play_sound(self, name):
        pass

    def update(self):
        self.advance()
        return self.app.running

    def draw(self):
        self.present(self.image, self.app.frame())


class Recorded(PixelPlayer):
    """As `Window`, in a process whose toolkit is a `Recorder`."""

    def __init__(self, first_screen, size=(1280, 720), density=0, on_touch=False):
        self.now = 0.0
        self.app = App(first_screen(new_context(lambda: self.now)))
        self.session = RecordedSession(self.app, size)
        self.session.controls.density, self.app.context.on_touch = density, on_touch
        self.session.draw()

    def press(self, *names):
        for name in names:
            self.session.controls.key(name, pressed=True)
            self.session.controls.key(name, pressed=False)
            self.session.stale = True
            self.wait(0)
        return self

    def click(self, id):
        self.session.controls.left_press(*self.region(id).center)
        self.session.stale = True
        return self.wait(0)
