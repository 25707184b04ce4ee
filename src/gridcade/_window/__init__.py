"""The window front end."""

import os

# These are read when pygame and SDL load.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "gridcade")
os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "gridcade")
