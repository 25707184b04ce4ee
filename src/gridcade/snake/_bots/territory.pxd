cimport cython

cdef int _NEVER, _SHARED

@cython.final
cdef class Territory:
    cdef int _size, _lag
    cdef int[::1] _exits, _opens, _is_food, _time, _owner, _before, _queue, _cells, _food_steps, _food

    cpdef load(self, const unsigned char[::1] grid, list bodies, list foods)
    @cython.locals(cell=int)
    cpdef share(self, list moved, list unmoved)
    cdef int _claim(self, int cell, int owner, int time, int before, int count) except -1
