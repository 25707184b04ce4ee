cimport cython
from gridcade.sokoban._solver.kernel.features cimport Features
from gridcade.sokoban._solver.kernel.floor cimport Floor

cdef int _BITS

@cython.final
cdef class Novelty:
    cdef Floor floor
    cdef int[::1] _met

    cdef bint is_new(self, Features features, int cell) noexcept nogil
    cdef int _meet(self, long long key) noexcept nogil
