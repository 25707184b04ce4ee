cimport cython
from gridcade.sokoban._solver.containers cimport Budget

@cython.final
cdef class Floor:
    cdef readonly Budget budget
    cdef readonly int size, islands, box_count, player
    cdef readonly int[::1] step, across, ring, boxes, goals, indexes
    cdef readonly bint starts_solved
    cdef readonly int[::1] rows, columns
    cdef long long[::1] keys
    cdef bytes _board
    cdef int _width

    cdef int _number_squares(self, bytes board, int width, int start, int[::1] at) except -1
    cdef int _number_islands(self, int width, int[::1] at, int[::1] stack) except -1
    cdef int _link(self, int width, int[::1] at) except -1
    cdef object _find(self, bytes board, bytes chars)

cdef int _offset(int k, int width) noexcept


cdef long long _SOLID

@cython.final
cdef class Position:
    cdef Floor floor
    cdef int count, total, frozen, player, reach, least_square
    cdef long long boxes_key, stamp
    cdef int[::1] boxes, box_at, queue, walk, area
    cdef long long[::1] seen

    cdef void clear(self) noexcept nogil
    cdef void add(self, int square) noexcept nogil
    cdef void remove(self, int square) noexcept nogil
    cdef void move(self, int start, int end) noexcept nogil
    cdef void freeze(self, int box) noexcept nogil
    cdef void set_up(self, int[::1] boxes, int player) noexcept nogil
    cdef void flood(self) noexcept nogil
    cdef void spread(self, int square) noexcept nogil
    cdef int measure_regions(self) noexcept nogil
    cdef void measure_walks(self) noexcept nogil
    cdef long long key(self) noexcept nogil
    cdef long long exact_key(self) noexcept nogil


cdef long long pack_move(long long node, long long box, long long end, int side) noexcept nogil
cdef int node_of(long long move) noexcept nogil
cdef int box_of(long long move) noexcept nogil
cdef int end_of(long long move) noexcept nogil
cdef int side_of(long long move) noexcept nogil

cdef long long pack_bookmark(int node, int queued) noexcept nogil
cdef bint is_bookmark(long long move) noexcept nogil
cdef int queued_of(long long bookmark) noexcept nogil

cdef int pack_push(int box, int side) noexcept nogil
cdef int box_of_push(int push) noexcept nogil
cdef int side_of_push(int push) noexcept nogil
