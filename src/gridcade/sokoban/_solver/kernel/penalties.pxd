cimport cython
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position

cdef int _MOST_FOUND, _MOST_TRIES
cdef int _SQUARE, _CHILD, _SIBLING, _PATTERN, _BRANCH_SIZE, _WASTE, _NEXT, _REGION, _BITS, _SCALE

cdef long long _only(long long index) noexcept nogil

@cython.final
cdef class Penalties:
    cdef Floor floor
    cdef readonly int count
    cdef int _used, _found, _best, _tries, _steps
    cdef int[::1] _fields, _waste, _worth
    cdef long long[::1] _boxes
    cdef object _store

    cdef int add(self, Position position, int waste) except -1 nogil
    cdef int total(self, Position position, int allowed) except -1 nogil
    cdef void _find(self, Position position, int branch, long long boxes, int count, int allowed) noexcept nogil
    cdef void _note(self, long long boxes, int count, int waste) noexcept nogil
    cdef void _combine(self, int first, long long boxes, int waste, int allowed) noexcept nogil
    cdef bint _has_square(self, int pattern, int square) noexcept nogil
    cdef int _child(self, int branch, int square) except -1 nogil
    cdef int _new(self, int size) except -1 nogil
