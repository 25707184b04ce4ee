cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position

@cython.final
cdef class Sides:
    cdef Course course
    cdef Floor floor
    cdef int[::1] distance, _queue
    cdef unsigned short[::1] _places

    cdef int place(self, int box, int player) noexcept nogil
    cdef int place_on(self, int box, int side) noexcept nogil
    cdef int _find_places(self, Position position) except -1 nogil
    cdef int _measure(self, int target) except -1 nogil
