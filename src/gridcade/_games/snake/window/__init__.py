"""Snake in pixels. It may import `_window` and pygame, and this game's boards."""
