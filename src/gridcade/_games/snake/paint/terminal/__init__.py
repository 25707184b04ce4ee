"""Snake in characters. It may import `_terminal`, and this game's boards."""
