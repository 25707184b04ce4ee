cimport cython
from gridcade.sokoban._solver.kernel.barriers cimport Barriers
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.waste cimport Waste

cdef bint _has_side(int sides, int side) noexcept nogil

@cython.final
cdef class StraightTrips:
    cdef Waste waste
    cdef Course course
    cdef Floor floor
    cdef Barriers barriers
    cdef int count, stop, _top
    cdef long long _stamp
    cdef int[::1] square, side, pushes, _stack
    cdef long long[::1] _tried, _bumped

    cdef void clear(self) noexcept nogil
    cdef bint start(self, Position position, int box) noexcept nogil
    cdef void push(self, Position position, int box, int side, int pushes) noexcept nogil
    cdef bint reach_target(self, Position position) noexcept nogil
    cdef bint has_bumped(self, int box) noexcept nogil
