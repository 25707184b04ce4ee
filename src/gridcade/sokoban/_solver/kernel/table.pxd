cimport cython
from gridcade.sokoban._solver.kernel.budget cimport Budget

cdef long long _stored(long long key) noexcept nogil

@cython.final
cdef class Table:
    cdef Budget budget
    cdef readonly Py_ssize_t count
    cdef Py_ssize_t _mask
    cdef long long[::1] _keys
    cdef int[::1] _values

    cdef int get(self, long long key) noexcept nogil
    cdef int put(self, long long key, int value) except -1 nogil
    cdef void clear(self) noexcept nogil
    cdef Py_ssize_t _find(self, long long key) noexcept nogil
    cdef int _move_in(self, long long[::1] keys, int[::1] values) except -1
