"""The generator's hot loop, which Cython compiles."""
