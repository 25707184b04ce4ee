cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position

cdef int _SHUT, _OPEN, _SOLID

@cython.final
cdef class Frozen:
    cdef Course course
    cdef Floor floor
    cdef int count
    cdef int[::1] boxes, _state, _stack

    cdef bint is_dead(self, Position position) noexcept nogil
    cdef bint is_shut(self, int square) noexcept nogil
    @cython.locals(is_reached=bint)
    cdef bint _can_move(self, int box) noexcept nogil
    cdef void _open(self, int square) noexcept nogil
