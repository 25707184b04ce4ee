cimport cython

cdef tuple SHAPES

@cython.final
@cython.freelist(16)
cdef class Body:
    cdef public Py_ssize_t capacity, front, length, rear
    cdef public list cells
    cdef public bytearray shapes

    @cython.locals(twin=Body)
    cdef Body copy(self)
    @cython.locals(twin=Body)
    cdef Body _resized(self, Py_ssize_t capacity)
    cpdef tail(self)
    @cython.locals(after=Py_ssize_t)
    cpdef bint has_a_single_tail(self) except -1
    cpdef extend_tail(self, tail)
    cpdef enqueue(self, head)
    cpdef dequeue(self)
    cpdef list head_first(self)
    cpdef Py_ssize_t slot(self, Py_ssize_t number) except? -1
    @cython.locals(wider=Body)
    cdef _make_room(self)
