cimport cython
from gridcade.sokoban._solver.board.move_generation cimport PushFinder, SearchDirection
from gridcade.sokoban._solver.board.position cimport (
    Floor, Position, box_of, end_of, is_bookmark, node_of, pack_bookmark, pack_move, side_of
)
from gridcade.sokoban._solver.bounds.matching cimport (
    FreeTrips, Matching, PackingRank, SideDistances
)
from gridcade.sokoban._solver.bounds.patterns cimport PatternSearch
from gridcade.sokoban._solver.containers cimport HashTable, PriorityQueues
from gridcade.sokoban._solver.search.tree cimport Explorer, Tree

cdef class PushSearch:
    cdef readonly Explorer explorer
    cdef SearchDirection direction
    cdef Floor floor
    cdef readonly Tree tree
    cdef Position position
    cdef PushFinder finder
    cdef PriorityQueues _queues
    cdef Py_ssize_t _queue

    cdef int _step(self, long long item, long long priority) except -1 nogil


cdef long long _MOST_WEIGHTED_LEFT

cdef long long _pack_weighted(long long total, long long left) noexcept nogil
cdef long long _weighted_total_of(long long priority) noexcept nogil
cdef long long _weighted_left_of(long long priority) noexcept nogil

@cython.final
cdef class BestFirst(PushSearch):
    cdef Matching _matching
    cdef HashTable _expanded
    cdef int _estimate_weight

    cdef int _expand(self, int node, long long cost) except -1 nogil
    cdef int _push(self, long long move, long long cost, long long left) except -1 nogil


@cython.final
cdef class ExhaustiveSearch(PushSearch):
    cdef int _mark

    cdef int _reach(self, int node) except -1 nogil


cdef long long _MOST_LEFT, _MOST_RANK, _BOUND_WORK, _UNSURE_RANK

cdef long long _pack_priority(long long total, long long rank, long long left) noexcept nogil
cdef long long _total_of(long long priority) noexcept nogil
cdef long long _rank_of(long long priority) noexcept nogil
cdef long long _left_of(long long priority) noexcept nogil

@cython.final
cdef class ExactSearch(PushSearch):
    cdef readonly long long least
    cdef Matching _matching
    cdef SideDistances _sides
    cdef PatternSearch _penalties
    cdef PackingRank _packing
    cdef FreeTrips _trips

    cdef int _enter(self, long long move) except -1 nogil
    cdef int _left_with(self, PatternSearch penalties, long long estimate) except -1 nogil
    @cython.locals(is_advised=bint)
    cdef int _expand(self, int node, long long cost, long long left, long long rank) except -1 nogil
    cdef int _queue_trips(self, int node, long long cost, long long left, long long rank) except -1 nogil
    cdef int _offer(self, long long move, long long cost, long long left, long long rank) except -1 nogil
    cdef int _push(self, long long move, long long cost, long long left, long long rank) except -1 nogil
