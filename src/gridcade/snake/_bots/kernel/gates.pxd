cimport cython

cdef int _cell_of(int step) noexcept
cdef int _way_of(int step) noexcept
cdef int _other_way(int step) noexcept

@cython.final
cdef class Gates:
    cdef int size, length, head, _top
    cdef int[::1] to, post, partner, centre, corner, opens, clears, forced, _held, _first, _leaving, _stack

    cdef void lay(self, int[::1] trail, int first, int length) noexcept
    cdef void _force(self, int step, int until) noexcept
    cdef void _hold(self, int post, int until) noexcept
    cdef void _follow_up(self, int until) noexcept
    cdef int _behind(self, int step) noexcept
