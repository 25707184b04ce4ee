cimport cython
from gridcade.sokoban._solver.kernel.barriers cimport Barriers
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position

cdef int _ALL_SIDES

cdef int _with_side(int sides, int side) noexcept nogil
cdef bint _has_side(int sides, int side) noexcept nogil

@cython.final
cdef class Routes:
    cdef Floor floor
    cdef Barriers barriers
    cdef bint pulls
    cdef int count
    cdef int[::1] allowed, square, side, pushes, previous, pieces, joins, _sides, _done

    @cython.locals(sides=int)
    cdef int from_position(self, Position position, int box) except -1 nogil
    cdef void clear(self) noexcept nogil
    cdef void start_on_any_side(self, int square) noexcept nogil
    cdef void start(self, int square, int sides) noexcept nogil
    cdef int spread(self) except -1 nogil
