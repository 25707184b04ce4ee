cimport cython

cdef object _SQUARE

@cython.final
@cython.freelist(16)
cdef class Body:
    cdef public Py_ssize_t capacity, front, length, rear
    cdef public list cells, shapes

    @cython.locals(twin=Body)
    cdef Body copy(self)
    @cython.locals(twin=Body)
    cdef Body _resized(self, Py_ssize_t capacity)
    cpdef tail(self)
    cpdef enqueue(self, head)
    cpdef dequeue(self)
    cpdef list head_first(self, list ring)
    @cython.locals(wider=Body)
    cdef _make_room(self)

cpdef Body empty_body(Py_ssize_t capacity)
