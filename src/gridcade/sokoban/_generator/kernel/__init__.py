"""The generator's hot loops, which Cython compiles. Of gridcade they may import only `_core`."""
