cimport cython
from gridcade.sokoban._solver.board.move_generation cimport Routes, SearchDirection
from gridcade.sokoban._solver.board.position cimport Floor, Position, box_of, end_of, node_of
from gridcade.sokoban._solver.search.tree cimport Tree

cdef int _WALL, _BOX, _OPEN, _SHUT, _MEMORY
cdef int[::1] _DIGITS

cdef int _row(int table, int a, int b, int c) noexcept nogil
cdef int _digit(int number) noexcept nogil
cdef int _signed(int number) noexcept nogil

@cython.final
cdef class Clues:
    cdef SearchDirection direction
    cdef Routes routes
    cdef Floor floor
    cdef Position position, _before
    cdef int regions, _strays, _last_start, _last_end
    cdef long long[::1] rows
    cdef int[::1] first_side, _kinds, _left_ago, _filled_ago
    cdef int[::1] _came_from, _is_origin, _is_new, _onward

    cdef void look(self, Tree tree, int node) noexcept nogil
    cdef void follow_routes(self) noexcept nogil
    @cython.locals(flags=int)
    cdef void describe_start(self, int side) noexcept nogil
    cdef void describe_end(self, int route) noexcept nogil
    cdef void _recall(self, Tree tree, int node) noexcept nogil
    cdef void _describe_ring(self, int at, int table, int square, int side) noexcept nogil
    cdef int _near(self, int square, int side, int eighths) noexcept nogil
    cdef int _apart(self, int a, int b) noexcept nogil


@cython.final
cdef class Ranking:
    cdef Clues clues
    cdef Py_ssize_t _output
    cdef signed char[::1] _weights
    cdef short[::1] _starts

    cdef void start_box(self) noexcept nogil
    @cython.locals(rating=int, total=short, unit=Py_ssize_t, first=Py_ssize_t)
    cdef int rate(self, int route) noexcept nogil
    @cython.locals(total=short)
    cdef short _sum(self, Py_ssize_t first, Py_ssize_t last, Py_ssize_t unit) noexcept nogil
