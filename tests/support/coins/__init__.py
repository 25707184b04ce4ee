"""A whole third game, to show that a `GameSpec` is all that one needs.

Walk along a path and pick up its coins, in six moves. A leap goes two squares.
Its imports are relative, so that a copy of the folder works as it is.
"""
