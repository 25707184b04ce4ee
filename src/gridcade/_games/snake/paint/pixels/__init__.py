"""Draws Snake in pixels. This package may import `_pixels` and Snake's boards."""
