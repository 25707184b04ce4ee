cimport cython
from gridcade.sokoban._solver.board.move_generation cimport Routes, SearchDirection
from gridcade.sokoban._solver.board.position cimport Floor, Position, box_of, end_of, node_of
from gridcade.sokoban._solver.bounds.matching cimport Matching
from gridcade.sokoban._solver.search.tree cimport Tree

cdef class Heuristic:
    cdef SearchDirection direction
    cdef Floor floor
    cdef int major, minor, tie, _lifted
    cdef bint is_relaxed
    cdef int[::1] sinks

    cdef int look(self, Position position) except -1 nogil
    cdef void lift(self, int box) noexcept nogil
    cdef void put(self, int square, int player, int pushes) noexcept nogil


cdef int _PUSHES_A_CELL

@cython.final
cdef class DistanceHeuristic(Heuristic):
    cdef Matching _matching
    cdef int _off_target


cdef int _FAR_FROM_HOME

@cython.final
cdef class DiveHeuristic(Heuristic):
    cdef int[::1] _lack, _is_origin
    cdef int _total, _unmoved


@cython.final
cdef class ClearingHeuristic(Heuristic):
    cdef int _left, _unmoved
    cdef int[::1] _must_leave, _must_empty, _depth, _capacity


cdef int _ZONE, _BOX, _KEPT

@cython.final
cdef class PlanHeuristic(Heuristic):
    cdef long long stages
    cdef bint _seeks_targets
    cdef unsigned short[::1] _state
    cdef int _base_count, _open_count
    cdef long long[::1] _late_keys
    cdef int[::1] _late_counts
    cdef int[::1] _start, _end, _deadline, _missing, _lacks, _open, _due, _tally, _members, _first

    cdef int _trace(self, int stage, Position position) except -1
    @cython.locals(excess=int, late=int)
    cdef int _late(self, int stage, int square) noexcept nogil


cpdef dict basin_sink(SearchDirection direction, int seed)
cpdef list stages(Tree tree, int node)
