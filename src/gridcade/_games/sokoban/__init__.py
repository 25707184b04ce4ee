"""Sokoban's screens, painters and records. The rest of the program uses only `spec`.

It may import the rules in `gridcade.sokoban`, and whatever `_games` may import.
"""
