"""The `App`: a stack of screens, which the terminal, the window and the browser all drive."""

from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._ui.actions import Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Paste, Pop, Push, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Confirm
from gridcade._ui.screens.form import Form
from gridcade._ui.view import Dialog, Frame, Id

_ESCAPES = ("esc", "pad-b")
_NOTICE_TIME = 8
_READING_SPEED = 25  # Characters a second.


class App:
    """Passes input and time to a stack of screens, and opens and closes screens as they ask."""

    def __init__(self, first: Screen) -> None:
        self.context: Context = first.context
        self._stack: list[Screen] = []
        self._notice = ""
        self._notice_began = self._notice_ends = 0.0
        self._is_escaping = self._is_halted = False
        self._quit_question: Screen | None = None
        self._carry_out(Push(first))
        self._update_notice()

    @property
    def running(self) -> bool:
        return bool(self._stack)

    @property
    def screens(self) -> tuple[Screen, ...]:
        """The open screens, with the top one last."""
        return tuple(self._stack)

    @property
    def raw_keys(self) -> bool:
        return self.running and self._stack[-1].raw_keys

    @property
    def typing(self) -> bool:
        return self.running and self._stack[-1].typing

    @property
    def is_live(self) -> bool:
        return any(screen.is_live for screen in self._stack)

    def frame(self) -> Frame:
        dialog = None
        for screen in reversed(self._stack):
            view = screen.view()
            if not isinstance(view, Dialog):
                return Frame(view, dialog, self._notice)
            dialog = dialog or view
        raise AssertionError("the first screen is never a dialog")

    def wait(self) -> float | None:
        """Seconds until `tick` has work to do, or None if only input can change anything."""
        if self.context.bell.has_rung and self.is_live:
            return 0.0
        deadlines = [screen.deadline for screen in self._timed() if screen.deadline is not None]
        return max(0.0, min(deadlines) - self.context.clock()) if deadlines else None

    def sleep_time(self) -> float | None:
        """As `wait`, but also waking for the store's work and for the end of a notice."""
        waits = [self.wait(), self.context.store.sleep_time()]
        if self._notice:
            waits.append(max(0.0, self._notice_ends - self.context.clock()))
        return min((wait for wait in waits if wait is not None), default=None)

    def tick(self) -> bool:
        """Update the screens that are due, and the store. Returns whether to redraw."""
        now, timed = self.context.clock(), self._timed()
        due = [screen for screen in timed if screen.deadline is not None and screen.deadline <= now]
        # When one live (network) screen gets an update, the other live screens may need to show it.
        has_news = self.context.bell.answer() or any(screen.is_live for screen in due)
        ticking = [screen for screen in timed if screen in due or (has_news and screen.is_live)]
        for screen in ticking:
            if screen in self._stack and (request := screen.tick()) is not None:
                self._close_from(self._stack.index(screen) + 1)
                self._carry_out(request)
        has_caught_up = self.context.store.tick()
        if has_caught_up and self.running and isinstance(self._stack[-1], Form):
            self._stack[-1].resume()  # A menu reads again what it lists. A game plays on.
        return self._update_notice() or has_caught_up or bool(ticking)

    def may_quit(self) -> bool:
        """Whether Ctrl-C or the close button may quit now. If not, ask; a second press quits."""
        cost = next(filter(None, (screen.cost_of_quitting() for screen in self._stack)), "")
        if not cost or self._stack[-1] is self._quit_question:
            return True
        words = tr("Quit gridcade?"), tr("Quit"), tr("Stay")
        self._quit_question = Confirm(self.context, *words, then=self.close, why=cost)
        self._carry_out(Push(self._quit_question))
        return False

    def close(self) -> None:
        """Tell every screen that the program is ending."""
        for screen in reversed(self._stack):
            screen.closed()

    def press(self, key: str, text: str = "") -> None:
        if self.raw_keys:
            self._carry_out(self._stack[-1].key(key, text))
        elif key and not self.claim_key(key):
            self.act_on(key)

    def act_on(self, key: str) -> None:
        """Perform the action that a key is bound to, as if its button had been clicked."""
        self._is_escaping = key in _ESCAPES
        self.click(self.meaning(key))
        self._is_escaping = False

    def claim_key(self, key: str, pad: int = 0) -> bool:
        return self.running and self._stack[-1].claim_key(key, pad)

    def has_shortcut(self, key: str) -> bool:
        return self.running and key in self._stack[-1].shortcuts

    def meaning(self, key: str) -> Bindable:
        if self.has_shortcut(key):
            return self._stack[-1].shortcuts[key]
        return self.context.keys.action(key, self._stack[-1].listens if self.running else ())

    def click(self, id: Id) -> None:
        if self.running:
            self._carry_out(self._stack[-1].click(id))

    def paste(self, text: str) -> None:
        """Pass pasted text to the top screen. A link opens on any screen but a text field."""
        from gridcade._ui.links import is_link  # Late, to keep start-up quick.
        from gridcade._ui.screens.opening import screen_for_link

        if self.running and not self.typing and is_link(text):
            self.open(screen_for_link(self.context, text))
        elif self.running:
            self._carry_out(self._stack[-1].paste(text))

    def retype(self, text: str) -> None:
        if self.typing:
            self._stack[-1].retype(text)

    def compose(self, text: str) -> None:
        if self.typing:
            self._stack[-1].compose(text)

    def copy(self) -> None:
        if self.running:
            self._stack[-1].copy()

    def touch(self, cell: Point, dropped: bool = False) -> None:
        if self.running:
            self._carry_out(self._stack[-1].touch(cell, dropped))

    def grab(self, cell: Point) -> bool:
        return self.running and self._stack[-1].grab(cell)

    def stroke(self, cell: Point) -> None:
        if self.running:
            self._stack[-1].stroke(cell)

    def right_click(self, cell: Point, dragged: bool) -> None:
        if self.running:
            self._stack[-1].right_click(cell, dragged)

    def right_release(self) -> None:
        """The right button has been pressed and released without a drag."""
        if self.running and (action := self._stack[-1].right_button):
            self.click(action)

    def open(self, screen: Screen) -> None:
        """Put a screen on top from outside, leaving the game beneath it paused."""
        if not self._is_halted:
            self.interrupt()
            self._carry_out(Push(screen))

    def halt(self, screen: Screen) -> None:
        """Put a last screen on top, over which nothing from outside can open."""
        self.open(screen)
        self._is_halted = True

    def point_at(self, id: Id) -> None:
        if self.running:
            self._stack[-1].point_at(id)

    def slide(self, id: Id, share: float) -> None:
        if self.running:
            self._stack[-1].slide(id, min(1.0, max(0.0, share)))

    def wheel(self, notches: int) -> bool:
        """Pass a turn of the mouse wheel to the top screen. Returns whether it was used."""
        action = self._stack[-1].wheel(notches) if self.running else None
        if action:
            self.click(action)
        return action is not None

    def interrupt(self) -> None:
        if self.running:
            self._carry_out(self._stack[-1].interrupt())

    def _timed(self) -> list[Screen]:
        return [screen for screen in self._stack if screen.is_live or screen is self._stack[-1]]

    def _close_from(self, depth: int) -> None:
        while len(self._stack) > depth:
            self._stack.pop().closed()

    def _update_notice(self) -> bool:
        notices, now = self.context.store.notices, self.context.clock()
        if not notices and not (self._notice and now >= self._notice_ends):
            return False
        # A new notice is added to the one being shown, so that neither is missed.
        shown = [self._notice] if self._notice and now < self._notice_ends else []
        while notices:
            shown.append(notices.popleft())
        self._notice = " ".join(shown[-3:])
        self._notice_began, self._notice_ends = now, now + _NOTICE_TIME
        return True

    def _hurry_notice(self) -> None:
        """End the notice once it can have been read, as it hides much of a phone's next page."""
        read_at = self._notice_began + len(self._notice) / _READING_SPEED
        self._notice_ends = min(self._notice_ends, read_at)

    def _carry_out(self, request: Request) -> None:
        if request is None:
            return
        if isinstance(request, Paste):
            if (text := self.context.pasted()) is not None:
                self.paste(text)
            return
        is_quitting = isinstance(request, Pop) and len(self._stack) == 1
        if is_quitting and not self.context.can_quit:
            return
        if is_quitting and self._is_escaping:
            # Esc also closes dialogs and drops boxes, so one press too many is easily made.
            words = tr("Quit gridcade?"), tr("Quit"), tr("Stay")
            request = Push(Confirm(self.context, *words, then=Pop))
        if self.context.on_touch:
            self._hurry_notice()
        if isinstance(request, Pop | Replace):
            self._stack.pop().closed()
        if isinstance(request, Push | Replace):
            request.screen.is_first = not self._stack
            self._stack.append(request.screen)
        if self.running:
            self._stack[-1].resume()
        if isinstance(request, Pop) and request.then:
            self._carry_out(request.then())
        if isinstance(request, Push | Replace):
            self._carry_out(request.screen.opened())
