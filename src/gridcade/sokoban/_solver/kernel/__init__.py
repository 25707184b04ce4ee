"""The solver's hot code: plain Python that Cython compiles, with the C types in .pxd files.

docs/solver.md explains the ideas, one to a module.
"""
