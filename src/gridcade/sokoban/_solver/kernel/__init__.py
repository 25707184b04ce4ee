"""The solver's hot code: plain Python that Cython compiles, with the C types in .pxd files.

docs/solver.md explains the ideas, one to a module. They may import only each other. A function of
another module is cimported in the .pxd file, and imported in the .py file only if not compiled.
"""
