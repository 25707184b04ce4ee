cimport cython
from gridcade.sokoban._solver.board.move_generation cimport Routes, SearchDirection
from gridcade.sokoban._solver.board.position cimport Floor, Position, box_of, end_of, node_of
from gridcade.sokoban._solver.bounds.matching cimport Matching
from gridcade.sokoban._solver.search.tree cimport Tree

cdef class Heuristic:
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
    cdef SearchDirection direction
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


cdef int _ZONE, _BOX

@cython.final
cdef class PlanHeuristic(Heuristic):
    cdef SearchDirection direction
    cdef int stages
    cdef bint _seeks_targets
    cdef unsigned short[::1] _state
    cdef int _base_count, _open_count, _last_stage, _last_deadline, _last_late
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
    cdef int count, _box_count, _size
    cdef int[::1] _boxes, _is_counted, _reached_despite, _load
    cdef unsigned short[::1] _blocks

    @cython.locals(is_cut_off=bint)
    cdef int _trace(self, SearchDirection direction, Position position, int blocker) except -1 nogil
    cdef void look(self, Position position) noexcept nogil
    cdef int after(self, int start, int end) noexcept nogil
    cdef void _count_in(self, int box, int change) noexcept nogil
