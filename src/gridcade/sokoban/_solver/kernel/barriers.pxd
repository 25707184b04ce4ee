cimport cython
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position

cdef int[::1] _TOGETHER

cdef int _bit(int number, bint is_set) noexcept nogil
@cython.locals(alike=int)
cdef int _pack_alike(int a, int b, int c, int d) noexcept nogil
cdef int _sides_joined_to(int together, int side) noexcept nogil
cdef int _groups_of(int together) noexcept nogil

@cython.final
cdef class Barriers:
    cdef Floor floor
    cdef int closed_loops, pieces, joins, _count, _contacts_end, _lifted, _lifted_group
    cdef bint _is_split
    cdef int[::1] group, _whole, _boxes, _contacts

    cdef void survey(self, Position position) noexcept nogil
    @cython.locals(runs=int, is_free=bint)
    cdef void lift(self, int box) noexcept nogil
    @cython.locals(pieces=int, walls=int)
    cdef int sides(self, int square, int side) noexcept nogil
    cdef void _join_up(self, int without) noexcept nogil
    cdef int _root(self, int member) noexcept nogil
    cdef int _corner(self, int square, int corner) noexcept nogil
