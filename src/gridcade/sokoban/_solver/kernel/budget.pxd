cimport cython

@cython.final
cdef class Budget:
    cdef readonly long long work
    cdef long long positions, _next_look, _stride, _turn_ends, _memory
    cdef public bint is_called_off
    cdef object _watch
    cdef list _large

    cdef int spend(self, long long work) except -1 nogil
    cdef bint has_work(self) noexcept nogil
    cpdef object ints(self, Py_ssize_t count)
    cpdef object longs(self, Py_ssize_t count)
    cpdef object shorts(self, Py_ssize_t count)
    cdef object _new(self, object zero, Py_ssize_t count)
