"""What the editors of all games share: drawings, tools, saving, and the screen.

A game supplies a `Document`. This imports no game. It may import `_ui`, `_store` and `_core`, and
its two painters may import their toolkits.
"""
