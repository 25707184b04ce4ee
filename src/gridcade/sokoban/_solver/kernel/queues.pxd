cimport cython
from gridcade.sokoban._solver.kernel.budget cimport Budget

@cython.final
cdef class Queues:
    cdef Budget budget
    cdef long long priority, item
    cdef Py_ssize_t _used, _spare
    cdef long long[::1] _fields
    cdef object _store

    cdef void clear(self) noexcept nogil
    cdef Py_ssize_t push(self, Py_ssize_t queue, long long priority, long long item) except -1 nogil
    cdef Py_ssize_t pop(self, Py_ssize_t queue) noexcept nogil
    cdef Py_ssize_t _meld(self, Py_ssize_t a, Py_ssize_t b) noexcept nogil
