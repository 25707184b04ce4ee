from gridcade.sokoban._solver.kernel.position cimport Position

cdef class Guide:
    cdef int major, minor, tie
    cdef bint is_relaxed
    cdef int[::1] sinks

    cdef int look(self, Position position) except -1 nogil
    cdef void lift(self, int box) noexcept nogil
    cdef void put(self, int square, int player, int pushes) noexcept nogil
