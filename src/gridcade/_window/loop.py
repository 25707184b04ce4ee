"""The window's game loop. It draws only when something has changed or is moving."""

import signal
import time

import pygame

from gridcade._core.hangup import on_hangup
from gridcade._pixels.session import PixelSession
from gridcade._ui.app import App
from gridcade._window.events import Events
from gridcade._window.image import PygameImage
from gridcade._window.sound import Speaker
from gridcade._window.system import (
    clipboard_text,
    copy_text,
    frame_time,
    open_window,
    place_input_method,
)

# Seconds to sleep between polls. pygame's own wait polls 1,000 times a second, which wastes CPU.
_POLL_TIME = 0.008
_IDLE_POLL_TIME = 0.025  # Once nothing has moved for a second.
# The close button sends both, and Cmd-Q only QUIT. Unlike a signal, they may ask for confirmation.
_CLOSING = {pygame.QUIT, pygame.WINDOWCLOSE}
_SIGNALLED = pygame.USEREVENT


class Session(PixelSession):
    """An app in an open window: it takes in events and time, and draws frames."""

    def __init__(self, app: App, window: pygame.Window) -> None:
        super().__init__(app)
        self.window = window
        self.events = Events(app, window, self.controls)
        self.speaker = Speaker()
        self._typing = True  # SDL starts with text input on.
        self._is_full_screen = False
        app.context.copy, app.context.clipboard = copy_text, clipboard_text

    def update(self) -> bool:
        """Handle pending events and advance the app. Return False when it is time to close."""
        app = self.app
        events = pygame.event.get()
        kinds = {event.type for event in events}
        is_closing = _SIGNALLED in kinds or (bool(kinds & _CLOSING) and app.may_quit())
        for event in events:
            if is_closing and (event.type in _CLOSING or event.type == _SIGNALLED):
                return False
            if app.running:
                self.events.handle(event)
            self.stale = True
        self.advance()
        if app.typing != self._typing:
            # Text input is on only while typing, or an input method would swallow a game's keys.
            self._typing = app.typing
            (pygame.key.start_text_input if app.typing else pygame.key.stop_text_input)()
        return app.running

    def draw(self) -> None:
        canvas = self.present(PygameImage(self.window.get_surface()), self.app.frame())
        self.window.flip()
        if canvas.caret:
            place_input_method(self.window, canvas.caret)

    def play_sound(self, name: str) -> None:
        self.speaker.play(name)

    def toggle_full_screen(self) -> None:
        self._is_full_screen = not self._is_full_screen
        if self._is_full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()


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
    # Pictures and devices are slow to load, so the first frame does not wait for them.
    session.display.with_home_pictures = False
    session.draw()
    session.display.with_home_pictures = True
    session.draw()
    session.speaker.start()
    session.events.pads.start()
    period, next_frame = frame_time(), 0.0
    while session.update():
        session.speaker.make_next_sound()
        now = time.perf_counter()
        if session.stale and now >= next_frame:
            next_frame = max(next_frame + period, now + period / 2)
            session.draw()
        if session.stale:
            time.sleep(max(0.0, min(_POLL_TIME, next_frame - time.perf_counter())))
        else:
            sleep = app.context.bell.wait if app.is_live else time.sleep
            sleep(_POLL_TIME if now < next_frame + 1 else _IDLE_POLL_TIME)
