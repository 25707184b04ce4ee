cimport cython
from gridcade.sokoban._solver.kernel.budget cimport Budget

@cython.final
cdef class Floor:
    cdef readonly Budget budget
    cdef readonly int size, islands, box_count, player
    cdef readonly int[::1] step, across, ring, boxes, goals, indexes
    cdef readonly bint starts_solved
    cdef long long[::1] keys
    cdef bytes _board
    cdef int _width

    cdef int _number_squares(self, bytes board, int width, int start, int[::1] at) except -1
    cdef int _number_islands(self, int width, int[::1] at, int[::1] stack) except -1
    cdef int _link(self, int width, int[::1] at) except -1
    cdef object _find(self, bytes board, bytes chars)

cdef int _offset(int k, int width) noexcept
