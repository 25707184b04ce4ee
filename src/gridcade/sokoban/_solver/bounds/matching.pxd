cimport cython
from gridcade.sokoban._solver.board.move_generation cimport Barriers, SearchDirection
from gridcade.sokoban._solver.board.position cimport Floor, Position
from gridcade.sokoban._solver.containers cimport HashTable

@cython.final
cdef class SideDistances:
    cdef SearchDirection direction
    cdef Floor floor
    cdef int[::1] distance, _queue
    cdef unsigned short[::1] _places

    cdef int place(self, int box, int player) noexcept nogil
    cdef int place_on(self, int box, int side) noexcept nogil
    cdef int _find_places(self, Position position) except -1 nogil
    cdef int _measure(self, int target) except -1 nogil


@cython.final
cdef class Matching:
    cdef SearchDirection direction
    cdef long long cost
    cdef int _count
    cdef SideDistances _sides
    cdef int[::1] _box, _row_at, _row_of, _target, _before, _order, _place, _distance, _cheapest
    cdef long long[::1] _row_price, price, _slack, _least

    cdef int update(self, Position position) except -1 nogil
    cdef long long after(self, int start, int end) noexcept nogil
    cdef int _assign(self, int row) except -1 nogil


@cython.final
cdef class ReducedCosts:
    cdef SideDistances sides
    cdef SearchDirection direction
    cdef Floor floor
    cdef int[::1] of_push
    cdef long long _prices
    cdef long long[::1] _height

    cdef long long base(self, Position position) noexcept nogil
    cdef Matching _first_matching(self)
    cdef int _measure_heights(self, Matching matching) except -1
    cdef int _of(self, int box, int side) noexcept


cdef bint _has_side(int sides, int side) noexcept nogil

@cython.final
cdef class FreeTrips:
    cdef ReducedCosts costs
    cdef SearchDirection direction
    cdef Floor floor
    cdef Barriers barriers
    cdef int count, stop, _top
    cdef long long _stamp
    cdef int[::1] square, side, pushes, _stack
    cdef long long[::1] _tried, _bumped

    cdef void clear(self) noexcept nogil
    cdef bint start(self, Position position, int box) noexcept nogil
    cdef void push(self, Position position, int box, int side, int pushes) noexcept nogil
    cdef bint reach_target(self, Position position) noexcept nogil
    cdef bint has_bumped(self, int box) noexcept nogil


cdef int _SET_VISITS, _COUNT_VISITS

@cython.locals(count=int)
cdef int _doublings(long long number) noexcept nogil

@cython.final
cdef class PackingRank:
    cdef SearchDirection direction
    cdef Floor floor
    cdef int _packed
    cdef long long _key
    cdef int[::1] _count_visits
    cdef FreeTrips _trips
    cdef Position _filled
    cdef HashTable _blocked, _set_visits

    cdef int rank(self, Position position) except -1 nogil
    cdef int visit(self) except -1 nogil
    cdef int _unpack(self, Position position) except -1 nogil
