cimport cython
from gridcade.sokoban._solver.kernel.features cimport Features
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.moves cimport box_of, end_of

cdef int _BITS

cdef int _word_of(long long key) noexcept nogil
cdef int _mask_of(long long key) noexcept nogil

@cython.final
cdef class Novelty:
    cdef Floor floor
    cdef int[::1] _met
    cdef int _count

    cdef bint is_new(self, Features features, int cell) noexcept nogil
    cdef void _meet(self, long long key) noexcept nogil
