"""The stack of screens: all that a front end talks to."""

from gridcade._app.actions import Action
from gridcade._app.form import Form
from gridcade._app.screen import Context, Pop, Push, Replace, Request, Screen
from gridcade._app.view import Dialog, Frame
from gridcade._core.geometry import Point


class App:
    def __init__(self, first: Screen) -> None:
        self.context: Context = first.context
        self._stack = [first]
        first.resume()

    @property
    def running(self) -> bool:
        return bool(self._stack)

    def frame(self) -> Frame:
        dialog = None
        for screen in reversed(self._stack):
            view = screen.view()
            if not isinstance(view, Dialog):
                return Frame(view, dialog)
            dialog = dialog or view
        raise AssertionError("the first screen is never a dialog")

    def wait(self) -> float | None:
        """Seconds until `tick` has work to do, or None if only input can change anything."""
        deadline = self._stack[-1].deadline
        return None if deadline is None else max(0.0, deadline - self.context.clock())

    def tick(self) -> None:
        if self.running and self.wait() == 0:
            self._grant(self._stack[-1].tick())

    def press(self, key: str) -> None:
        self.click(self.meaning(key))

    def meaning(self, key: str) -> Action:
        return self.context.keys.action(key, self._stack[-1].listens if self.running else ())

    def click(self, id: str) -> None:
        if self.running:
            self._grant(self._stack[-1].act(id))

    def touch(self, cell: Point) -> None:
        if self.running:
            self._grant(self._stack[-1].touch(cell))

    def open(self, screen: Screen) -> None:
        """Put a screen on top from outside, leaving the game beneath it paused."""
        self.interrupt()
        self._grant(Push(screen))

    def point_at(self, id: str) -> None:
        if form := self._form():
            form.point_at(id)

    def slide(self, id: str, share: float) -> None:
        if form := self._form():
            form.slide(id, min(1.0, max(0.0, share)))

    def interrupt(self) -> None:
        if self.running:
            self._grant(self._stack[-1].interrupt())

    def _form(self) -> Form | None:
        top = self._stack[-1] if self.running else None
        return top if isinstance(top, Form) else None

    def _grant(self, request: Request) -> None:
        if request is None:
            return
        if isinstance(request, Pop | Replace):
            self._stack.pop()
        if isinstance(request, Push | Replace):
            self._stack.append(request.screen)
        if self.running:
            self._stack[-1].resume()
        if isinstance(request, Pop) and request.answer:
            self.click(request.answer)
