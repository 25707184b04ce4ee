"""The bots' hot code: plain Python that Cython compiles, with the C types in .pxd files."""
