cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.sides cimport Sides

@cython.final
cdef class Matching:
    cdef Course course
    cdef long long cost
    cdef int _count
    cdef Sides _sides
    cdef bint _knows_sides
    cdef int[::1] _box, _row_at, _row_of, _target, _before, _order, _place, _distance
    cdef long long[::1] _row_price, price, _slack

    cdef void use_sides(self, Sides sides) noexcept
    cdef int update(self, Position position) except -1 nogil
    cdef long long after(self, int start, int end) noexcept nogil
    cdef int _assign(self, int row) except -1 nogil
