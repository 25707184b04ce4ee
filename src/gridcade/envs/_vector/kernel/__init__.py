"""The environments' hot code: plain Python that Cython compiles, with the C types in .pxd files.

Its modules may import only each other.
"""
