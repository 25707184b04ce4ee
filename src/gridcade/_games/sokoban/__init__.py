"""Sokoban above its rules. `spec` is all that the shell sees of it.

It may import `gridcade.sokoban`, and what `_games` may.
"""
