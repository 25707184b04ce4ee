"""Snake's screens, records and painters: all of the game that is above its rules.

The shell sees only `spec`. This package may import `gridcade.snake`, and what `_games` may.
"""
