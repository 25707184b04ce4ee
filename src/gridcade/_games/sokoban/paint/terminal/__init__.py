"""Sokoban's terminal painters. They may import `_terminal`, and this game's boards."""
