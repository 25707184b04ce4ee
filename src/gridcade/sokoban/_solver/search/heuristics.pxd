cimport cython
from gridcade.sokoban._solver.board.move_generation cimport Routes, SearchDirection
from gridcade.sokoban._solver.board.position cimport Floor, Position, box_of, end_of, node_of
from gridcade.sokoban._solver.bounds.matching cimport Matching
from gridcade.sokoban._solver.search.tree cimport Tree

cdef class Heuristic:
    cdef int major, minor, tie
    cdef bint is_relaxed
    cdef int[::1] sinks

    cdef int look(self, Position position) except -1 nogil
    cdef void lift(self, int box) noexcept nogil
    cdef void put(self, int square, int player, int pushes) noexcept nogil


cdef int _PUSHES_A_CELL

@cython.final
cdef class DistanceHeuristic(Heuristic):
    cdef SearchDirection direction
    cdef Matching _matching
    cdef int _lifted, _off_target


cdef int _FAR_FROM_HOME

@cython.final
cdef class DiveHeuristic(Heuristic):
    cdef int[::1] _lack, _is_origin
    cdef int _lifted, _total, _unmoved


@cython.final
cdef class ClearingHeuristic(Heuristic):
    cdef Floor floor
    cdef SearchDirection direction
    cdef int _left, _unmoved, _lifted
    cdef int[::1] _must_leave, _must_empty, _depth, _capacity


cdef int _ZONE, _BOX

@cython.final
cdef class PlanHeuristic(Heuristic):
    cdef Floor floor
    cdef SearchDirection direction
    cdef int stages
    cdef bint _heads_home
    cdef unsigned short[::1] _state
    cdef int _base_count, _lifted, _open_count, _last_stage, _last_deadline, _last_late
    cdef int[::1] _start, _end, _deadline, _missing, _lacks, _open, _due, _tally, _members, _first

    cdef int _trace(self, int stage, Position position) except -1
    @cython.locals(excess=int, late=int)
    cdef int _late(self, int stage, int square) noexcept nogil


cpdef dict basin_sink(SearchDirection direction, int seed)
cpdef list stages(Tree tree, int node)


cdef int _MOST_SQUARES

@cython.final
cdef class Hotspots:
    cdef Floor floor
    cdef int _box_count
    cdef int[::1] _boxes, _is_counted, _reached_despite
    cdef int count
    cdef int _size
    cdef unsigned short[::1] _blocks
    cdef int[::1] _load

    cdef int _trace(self, SearchDirection direction, Position position, int blocker) except -1 nogil
    cdef void look(self, Position position) noexcept nogil
    cdef int after(self, int start, int end) noexcept nogil
    cdef void _count_in(self, int box, int change) noexcept nogil
