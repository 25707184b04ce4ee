cimport cython
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.routes cimport Routes

@cython.final
cdef class Course:
    cdef readonly Floor floor
    cdef readonly bint pulls
    cdef readonly int far
    cdef readonly int[::1] targets, origins, is_target, distance, nearest
    cdef int[::1] end, needed
    cdef Routes back

    cdef bint can_move(self, Position position, int box, int side) noexcept nogil
    cdef bint is_home(self, Position position) noexcept nogil
    cdef int _measure(self) except -1 nogil
