"""The desktop window, in pygame: its loop, input and sound, and its implementation of `Image`.

No other package imports pygame. It may import `_pixels`, `_ui`, `_store` and `_core`.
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


def require_pygame_ce() -> None:
    """Check for pygame-ce, which pygame overwrites. Call this before importing a submodule."""
    try:
        from pygame import IS_CE  # noqa: F401
    except ImportError:
        cause = tr(
            "the window needs pygame-ce, which is missing or has been overwritten by pygame; "
            "run: pip uninstall pygame pygame-ce, and then: pip install pygame-ce"
        )
        raise GridcadeError(cause) from None
