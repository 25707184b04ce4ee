"""Layout, widgets and art for any front end that shows pixels.

Everything here draws on an `Image`, which a front end implements with its own toolkit. It imports
no toolkit and no game. It may import `_ui`, `_store` and `_core`.
"""
