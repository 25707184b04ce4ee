cimport cython
from gridcade.sokoban._solver.kernel.floor cimport Floor

cdef long long _SOLID

@cython.final
cdef class Position:
    cdef Floor floor
    cdef int count, total, player, reach, least_square
    cdef long long boxes_key, stamp
    cdef int[::1] boxes, box_at, queue, walk
    cdef long long[::1] seen

    cdef void clear(self) noexcept nogil
    cdef void add(self, int square) noexcept nogil
    cdef void remove(self, int square) noexcept nogil
    cdef void move(self, int start, int end) noexcept nogil
    cdef void set_up(self, int[::1] boxes, int player) noexcept nogil
    cdef void flood(self) noexcept nogil
    cdef void spread(self, int square) noexcept nogil
    cdef int count_regions(self) noexcept nogil
    cdef void measure_walks(self) noexcept nogil
    cdef long long key(self) noexcept nogil
    cdef long long exact_key(self) noexcept nogil
