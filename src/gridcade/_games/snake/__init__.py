"""Snake above its rules. `spec` is all that the shell sees of it.

It may import `gridcade.snake`, and what `_games` may.
"""
