"""The generator's hot loops, which Cython compiles.

Of gridcade they may import only `_core` and the solver's kernel.
"""
