"""The bot named `expert`, which searches the moves of all the snakes.

`bot` reads a view into a `board`, on which the `search` tries moves and the `evaluation` rates
the positions that they lead to. Those three are plain Python that Cython compiles.
"""
