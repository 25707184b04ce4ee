cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position

@cython.final
cdef class Corrals:
    cdef Course course
    cdef Floor floor
    cdef int count, hole, _size
    cdef long long _stamp
    cdef int[::1] boxes, _members
    cdef long long[::1] _in

    cdef int narrow(self, Position position) noexcept nogil
    @cython.locals(pushes=int, unsolved=int, is_box=bint)
    cdef int _pushes_into(self, Position position, int square) noexcept nogil
    cdef void _take(self, int square) noexcept nogil
