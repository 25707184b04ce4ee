cimport cython
from gridcade.sokoban._solver.kernel.budget cimport Budget
from gridcade.sokoban._solver.kernel.queues cimport Queues
from gridcade.sokoban._solver.kernel.table cimport Table

cdef int _MOST_CELLS

cdef long long _key_of(int major, int minor, int regions) noexcept nogil

@cython.final
cdef class Cells:
    cdef Queues queues
    cdef Table _numbers
    cdef int _count, _turn, _least_minor
    cdef long long waiting, _ticks
    cdef long long[::1] _tops, _turns
    cdef int[::1] _minor

    cdef int find(self, int major, int minor, int regions) except -1 nogil
    cdef int choose(self) noexcept nogil
    cdef int push(self, int cell, long long priority, long long move) except -1 nogil
    cdef bint pop(self, int cell) noexcept nogil
