"""The window's game loop. It draws only when something has changed or is moving."""

import signal
import time

import pygame

from gridcade._ui.app import App
from gridcade._ui.hangup import on_hangup
from gridcade._ui.settings import ANIMATION_PACES
from gridcade._ui.view import Play
from gridcade._window.canvas import Canvas
from gridcade._window.controls import HELP, ZOOM_HELP, Controls
from gridcade._window.display import Display
from gridcade._window.sound import Speaker
from gridcade._window.system import (
    clipboard_text,
    copy_text,
    frame_time,
    open_window,
    place_input_method,
)

# pygame's own wait polls a thousand times a second, which a still screen should not pay for.
_NAP = 0.008
_DOZE = 0.025  # Once nothing has moved for a second.
# The close button sends both, and Cmd-Q only QUIT. These may ask first, and a signal may not.
_CLOSING = {pygame.QUIT, pygame.WINDOWCLOSE}
_SIGNALLED = pygame.USEREVENT


class Session:
    def __init__(self, app: App, window: pygame.Window) -> None:
        self.app = app
        self.window = window
        self.display = Display()
        self.controls = Controls(app, window, self.display)
        self.speaker = Speaker()
        self.stale = True  # Whether the window shows something out of date.
        self._typing = True  # As SDL starts.
        app.context.front_end_keys = HELP
        app.context.copy, app.context.clipboard = copy_text, clipboard_text
        app.context.zoom_keys = ZOOM_HELP

    def update(self) -> bool:
        """Take in input and time. Returns False when it is time to close."""
        app = self.app
        events = pygame.event.get()
        kinds = {event.type for event in events}
        is_closing = _SIGNALLED in kinds or (bool(kinds & _CLOSING) and app.may_quit())
        for event in events:
            if is_closing and (event.type in _CLOSING or event.type == _SIGNALLED):
                return False
            if app.running:
                self.controls.handle(event)
            self.stale = True
        if app.running and self.controls.repeat():
            self.stale = True
        if app.tick():
            self.stale = True
        if app.typing != self._typing:
            # Only while it is wanted, or an input method would swallow the keys of a game.
            self._typing = app.typing
            (pygame.key.start_text_input if app.typing else pygame.key.stop_text_input)()
        return app.running

    def draw(self) -> None:
        frame, controls = self.app.frame(), self.controls
        context = self.app.context
        muted, is_calm = not context.settings.sound, context.settings.reduced_motion
        canvas = Canvas(self.window.get_surface(), context.clock(), controls.mouse, is_calm=is_calm)
        canvas.pace = ANIMATION_PACES[context.settings.animation]
        self.display.draw(canvas, frame, muted)
        self.window.flip()
        if canvas.caret:
            place_input_method(self.window, canvas.caret)
        controls.pointer.regions = canvas.regions
        if isinstance(frame.page, Play) and frame.page.board:
            self.speaker.listen(frame.page.board, muted)
        self.stale = canvas.moving


def run(app: App) -> int:
    """Play until the window or the last screen closes. Returns the exit status."""
    session = Session(app, open_window())
    try:
        with on_hangup(lambda: pygame.event.post(pygame.Event(_SIGNALLED)), signal.SIGTERM):
            _loop(session)
    except KeyboardInterrupt:
        return 130
    finally:
        session.window.destroy()
        pygame.quit()
    return 0


def _loop(session: Session) -> None:
    app = session.app
    # Devices can be slow to open, so the first frame does not wait for them.
    session.draw()
    session.speaker.start()
    session.controls.pads.start()
    period, next_frame = frame_time(), 0.0
    while session.update():
        now = time.perf_counter()
        if session.stale and now >= next_frame:
            next_frame = max(next_frame + period, now + period / 2)
            session.draw()
        if session.stale:
            time.sleep(max(0.0, min(_NAP, next_frame - time.perf_counter())))
        else:
            sleep = app.context.bell.wait if app.is_live else time.sleep
            sleep(_NAP if now < next_frame + 1 else _DOZE)
