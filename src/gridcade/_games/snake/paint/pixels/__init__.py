"""Snake in pixels. It may import `_pixels` and this game's boards."""
