"""The layout of each kind of page, in characters."""
