"""Keeps the page's real elements in step with the canvas, and does what is asked through them."""

import re

from gridcade._browser.bridge import Bridge
from gridcade._browser.elements import Control, Description
from gridcade._core.language import language
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.display import MUTE
from gridcade._ui.actions import Action
from gridcade._ui.app import App
from gridcade._ui.screen import Screen
from gridcade._ui.view import Frame, Gallery, Lesson, Play, StepPage


class Mirror:
    """Sends the description of each changed frame to `site/page/mirror.js`.

    It also tells `site/page/history.js` how many screens are open, for the browser's Back.
    """

    def __init__(self, app: App, bridge: Bridge) -> None:
        self._app, self._bridge = app, bridge
        self._screen: Screen | None = None
        self._screens = 0  # How often the top screen has changed. Old screens' clicks are dropped.
        self._controls: dict[str, Control] = {}
        self._described: object = None
        self._sent: object = None
        self._advice = ""
        self._depth: int | None = None  # As the page's history has it.
        bridge.on("activate", self._activate)
        bridge.on("focus-on", self._focus)
        bridge.on("slide", self._slide)
        bridge.on("text", app.retype)
        bridge.on("back", self._go_back)

    def show(self, frame: Frame, canvas: Canvas) -> None:
        """Describe a frame that has just been drawn, unless it is the same as the last."""
        page, (*beneath, screen) = frame.page, self._app.screens
        if len(beneath) != self._depth:
            self._depth = len(beneath)
            self._bridge.send("depth", self._depth)
        board = page.board if isinstance(page, Play | Lesson) else None
        places = [region[:3] for region in canvas.regions]
        described = screen, frame, places, board and board.describe()
        if described == self._described and not isinstance(page, Gallery):
            return
        self._described = described
        if screen is not self._screen:
            self._screen, self._screens = screen, self._screens + 1
        description = Description(frame, canvas, screen.text_ids)
        self._controls = description.controls
        title = description.title
        state = {
            "screen": self._screens,
            "title": title if title == "gridcade" else f"{title} – gridcade",
            "language": "zh-Hans" if language() == "zh" else language(),
            "size": canvas.rect.size,
            "elements": description.elements,
            "focus": description.focus,
            "live": self._live_texts(frame),
        }
        if state != self._sent:
            self._sent = state
            self._bridge.send("mirror", state)

    def _live_texts(self, frame: Frame) -> tuple[str, str, str]:
        """Return what is read aloud as it changes: the notice, the advice and the position."""
        page = frame.page
        if isinstance(page, StepPage):
            return frame.notice, page.status.text, ""
        if not isinstance(page, Play) or (frame.dialog and frame.dialog.title):
            return frame.notice, "", ""
        advice = page.notice.text if page.notice else ""
        # Where the game moves by the clock, a number that counts down would be read at every step.
        is_timed = page.board and page.board.is_timed
        if not is_timed or _without_numbers(advice) != _without_numbers(self._advice):
            self._advice = advice
        place = page.board.describe()[:1] if page.board and not is_timed else ()
        return frame.notice, self._advice, "".join(place)

    def _go_back(self, steps: int) -> None:
        for _ in range(steps):
            self._app.click(Action.BACK)
        self._depth = None  # The history has moved, even if no screen has closed.

    def _control(self, screen: int, key: str) -> Control | None:
        is_current = screen == self._screens and self._app.screens[-1:] == (self._screen,)
        return self._controls.get(key) if is_current else None

    def _activate(self, screen: int, key: str) -> None:
        if (control := self._control(screen, key)) is None:
            return
        self._app.point_at(control.focus)
        if control.action == MUTE:
            settings = self._app.context.settings
            settings.change("sound", not settings.sound)
        elif control.action:
            self._app.click(control.action)

    def _focus(self, screen: int, key: str) -> None:
        if control := self._control(screen, key):
            self._app.point_at(control.focus)

    def _slide(self, screen: int, key: str, share: float) -> None:
        if control := self._control(screen, key):
            self._app.slide(control.focus, share)


def _without_numbers(text: str) -> str:
    return re.sub(r"\d+", "", text)
