cimport cython
from gridcade.sokoban._solver.board.move_generation cimport Routes, SearchDirection
from gridcade.sokoban._solver.board.position cimport (
    Floor, Position, box_of_push, pack_push, side_of_push
)
from gridcade.sokoban._solver.search.tree cimport Tree

cdef bytes _WALKS, _PUSHES
cdef str _WALK_LETTERS

@cython.final
cdef class Notation:
    cdef Floor floor
    cdef Position _position
    cdef Routes _routes

    @cython.locals(push=int)
    cpdef str lurd(self, list pushes)
    cpdef list play(self, int start, int end, int player)
    cdef bint _walk_to(self, int goal, bytearray letters) except -1
    cdef bint _leads_on(self, int here, int near) noexcept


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

    @cython.locals(position=Position)
    cpdef str whole_with(self, str moves)
    @cython.locals(side=int, here=int)
    cdef Py_ssize_t _play(self, Position position, str lurd, Py_ssize_t at, int pushes, bint walks_on) except -1
    cdef bytes _board(self, Position before, Position after, int width, bint has_walls)


@cython.locals(floor=Floor, square=int, way=int, part="int[::1]")
cpdef list parts_of(SearchDirection direction)
cdef int _root(int[::1] part, int square) noexcept
@cython.locals(position=Position, push=int)
cpdef list interleave(Floor floor, list solutions, long long work)
@cython.locals(push=int)
cdef void _take_back(Floor floor, Position position, list pushes)
