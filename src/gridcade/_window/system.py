"""Opening the window, and the desktop's services: its clipboard, input method and alerts."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._pixels.icons import app_icon
from gridcade._pixels.rect import Rect
from gridcade._window.image import PygameImage

SMALLEST = (640, 420)
_USUAL = (1280, 720)


class NoDisplayError(GridcadeError):
    """There is no screen to open a window on, as over SSH."""


def open_window() -> pygame.Window:
    with hushed(), suppress(pygame.error):
        pygame.display.init()
    driver = pygame.display.get_driver() if pygame.display.get_init() else None
    asked_for = os.environ.get("SDL_VIDEODRIVER", "").lower()
    # With no display SDL falls back, without a word, to a driver that shows nothing.
    if driver is None or (driver in ("offscreen", "dummy") and driver not in asked_for):
        raise NoDisplayError(
            tr(
                "there is no display to open a window on; to play in the terminal, "
                "run gridcade without --window"
            )
        )
    if driver == "x11":
        # X11 takes our pixels as they are. Going through OpenGL would only cost memory.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    desktop = pygame.display.get_desktop_sizes()[0]
    shrink = min(1.0, *(0.92 * room / side for room, side in zip(desktop, _USUAL, strict=True)))
    size = [max(least, int(side * shrink)) for least, side in zip(SMALLEST, _USUAL, strict=True)]
    window = pygame.Window("gridcade", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST
    icon = app_icon(128)
    assert isinstance(icon, PygameImage)
    window.set_icon(icon.surface)
    return window


def pixel_density(window: pygame.Window) -> float:
    """Return the pixels per window point, which is above 1 on a high-density display."""
    return window.get_surface().width / window.size[0]


def place_input_method(window: pygame.Window, caret: Rect) -> None:
    """Make the input method (IME) show its candidates beside `caret`, which is in pixels."""
    density = pixel_density(window)
    pygame.key.set_text_input_rect(pygame.Rect([round(value / density) for value in caret]))


def frame_time() -> float:
    """Return the seconds between the display's refreshes."""
    rates = pygame.display.get_desktop_refresh_rates()
    return 1 / max(60, *rates)


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def copy_text(text: str) -> None:
    with suppress(pygame.error):
        pygame.scrap.put_text(text)


def show_error(message: str) -> None:
    with suppress(pygame.error):
        pygame.display.message_box("gridcade", message, message_type="error")


@contextmanager
def hushed() -> Iterator[None]:
    """Silence C libraries, which complain on standard error about each device that is absent."""
    if sys.stderr is None:
        yield
        return
    saved, null = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(null, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(null)
