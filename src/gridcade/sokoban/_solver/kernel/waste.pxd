cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.matching cimport Matching
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.sides cimport Sides

@cython.final
cdef class Waste:
    cdef Sides sides
    cdef Course course
    cdef Floor floor
    cdef int[::1] of_push
    cdef long long _prices
    cdef long long[::1] _height

    cdef long long base(self, Position position) noexcept nogil
    cdef Matching _first_matching(self)
    cdef int _measure_heights(self, Matching matching) except -1
    cdef int _of(self, int box, int side) noexcept
