cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.position cimport Position

@cython.final
cdef class Matching:
    cdef Course course
    cdef long long cost
    cdef int _count
    cdef int[::1] _box, _row_at, _row_of, _target, _before, _order
    cdef long long[::1] _row_price, _price, _slack

    cdef int update(self, Position position) except -1 nogil
    cdef long long after(self, int start, int end) noexcept nogil
    cdef int _assign(self, int row) except -1 nogil
