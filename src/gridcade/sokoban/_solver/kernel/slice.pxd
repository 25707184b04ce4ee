cimport cython
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position

cdef str _WALKS

@cython.final
cdef class Slice:
    cdef readonly Floor floor
    cdef readonly str lurd
    cdef readonly list pushes
    cdef readonly bint is_last
    cdef Floor _whole
    cdef object _notation
    cdef str _before, _after
    cdef int _exit
    cdef int[::1] _is_moved

    @cython.locals(position=Position, here=int)
    cpdef object moves(self, list pushes)
    @cython.locals(position=Position)
    cpdef str whole_with(self, str moves)
    @cython.locals(side=int, here=int)
    cdef Py_ssize_t _play(self, Position position, str lurd, Py_ssize_t at, int pushes, bint walks_on) except -1
    cdef bytes _board(self, Position before, Position after, int width, bint has_walls)
