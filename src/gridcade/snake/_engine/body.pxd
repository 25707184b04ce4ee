cimport cython

cdef tuple SHAPES

@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class Body:
    cdef public Py_ssize_t capacity, front, length, rear
    cdef public list cells
    cdef public bytearray shapes

    @cython.locals(twin=Body)
    cdef Body copy(self)
    @cython.locals(twin=Body)
    cdef Body _resized(self, Py_ssize_t capacity)
    cdef inline Py_ssize_t _after(self, Py_ssize_t slot) noexcept
    cpdef Py_ssize_t tail(self) except? -1
    @cython.locals(next_cell=Py_ssize_t)
    cpdef bint has_a_single_tail(self) except -1
    cpdef extend_tail(self, tail)
    cpdef enqueue(self, head)
    cpdef Py_ssize_t dequeue(self) except? -1
    cpdef list head_first(self)
    cpdef shape(self, Py_ssize_t number)
    cpdef Py_ssize_t slot(self, Py_ssize_t number) except? -1
    @cython.locals(wider=Body)
    cdef _make_room(self)
