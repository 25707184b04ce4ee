"""Draws Sokoban in pixels. This package may import `_pixels` and Sokoban's boards."""
