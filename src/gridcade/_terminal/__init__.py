"""The terminal toolkit: its loop, input, layout, widgets, and the difference between frames.

It imports no game: each board brings its own painter. It may import `_ui`, `_store` and `_core`.
"""
