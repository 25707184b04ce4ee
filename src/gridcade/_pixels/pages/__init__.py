"""The layout in pixels of each kind of page that a screen can show."""
