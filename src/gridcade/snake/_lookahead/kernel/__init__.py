"""Plain Python that Cython compiles. It imports only what a view is made of."""
