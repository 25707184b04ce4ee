"""The window toolkit: its loop, input, layout, widgets, sketching and sound.

It imports no game: each board brings its own painter. It may import `_ui`, `_store` and `_core`.
"""

import os

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

# These are read when pygame and SDL load.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
# Sizes are then in points, so the window is as large at 200% as at 100%.
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
# An input method's list of candidates, which SDL would hide.
os.environ.setdefault("SDL_IME_SHOW_UI", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "gridcade")
os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "gridcade")


def _has_pygame_ce() -> bool:
    """The original pygame installs itself into the same folder, over it."""
    try:
        import pygame
    except ImportError:
        return False
    return hasattr(pygame, "IS_CE")


if not _has_pygame_ce():
    raise GridcadeError(
        tr(
            "the window needs pygame-ce, which is missing or has been overwritten by pygame; "
            "run: pip uninstall pygame pygame-ce, and then: pip install pygame-ce"
        )
    )
