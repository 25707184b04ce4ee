cdef class Batch:
    cdef Py_ssize_t size, _games, _row
    cdef long long _most_steps
    cdef object _refill
    cdef unsigned char[::1] cells, terminated, truncated, _restarted
    cdef long long[::1] steps, _draws, _draws_left
    cdef double[::1] rewards

    cpdef Py_ssize_t first_bad(self, const long long[::1] actions)
    cpdef step(self, const long long[::1] actions)
    cpdef restart(self, const unsigned char[::1] chosen, long long draw)
    cpdef write_masks(self, unsigned char[::1] masks)
    cdef void lay_grid(self, Py_ssize_t game, unsigned char[::1] grids, Py_ssize_t number) noexcept
    cdef start(self, Py_ssize_t game, long long draw)
    cdef void move(self, Py_ssize_t game, int way) noexcept
    cdef bint is_useful(self, Py_ssize_t game, int way) noexcept
    cdef inline _restart(self, Py_ssize_t game, long long draw)
    cdef inline long long _draw(self, Py_ssize_t game) except *

cpdef spread(const unsigned char[::1] cells, const unsigned char[::1] plane_of_code, float[::1] planes, Py_ssize_t size)
