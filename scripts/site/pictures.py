"""Draws the site's icons and the loading screen's pictures, with the game's own icon and font."""

import io
import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame
from PIL import Image

from gridcade._core.colours import rgb
from gridcade._pixels.icons import app_icon
from gridcade._window import fonts
from gridcade._window import image as image  # Importing it makes pygame the toolkit.


def png(picture):
    file = io.BytesIO()
    picture.save(file, "png")
    return file.getvalue()


def icon(size):
    large = app_icon(1024).surface  # Scaling it down gives smoother edges.
    premultiplied = Image.frombytes("RGBa", large.size, pygame.image.tobytes(large, "RGBA"))
    return premultiplied.resize((size, size), Image.Resampling.BOX).convert("RGBA")


def full_icon(size):
    """The icon with no clear corners, for a system that cuts it to a shape of its own."""
    return Image.alpha_composite(Image.new("RGBA", (size, size), rgb("surface")), icon(size))


def icons():
    return {
        "icons/192.png": png(icon(192)),
        "icons/512.png": png(icon(512)),
        "icons/full-512.png": png(full_icon(512)),
    }


def loading_screen():
    """The pictures that go inside index.html, at three times the size that they are shown."""
    name = fonts.render("gridcade", 144, rgb("plain"), "bold")
    pixels = pygame.image.tobytes(name, "RGBA")
    return {"icon": png(icon(384)), "name": png(Image.frombytes("RGBA", name.size, pixels))}
