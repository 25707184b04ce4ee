"""Reading and writing collections of levels.

It may import the levels and moves of `gridcade.sokoban`, and `_core`, but not the solver.
"""
