cimport cython
from gridcade.sokoban._solver.kernel.budget cimport Budget

@cython.final
cdef class Bins:
    cdef Budget budget
    cdef long long priority, move
    cdef Py_ssize_t _used, _spare
    cdef long long[::1] _first, _fields
    cdef object _store

    cdef int put(self, int number, long long priority, long long move) except -1 nogil
    cdef bint take(self, int number) noexcept nogil
