cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.explorer cimport Explorer
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.matching cimport Matching
from gridcade.sokoban._solver.kernel.moves cimport is_note, node_of, pack_move, pack_note
from gridcade.sokoban._solver.kernel.packing cimport Packing
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.queues cimport Queues
from gridcade.sokoban._solver.kernel.sides cimport Sides
from gridcade.sokoban._solver.kernel.straight_trips cimport StraightTrips
from gridcade.sokoban._solver.kernel.tree cimport Tree
from gridcade.sokoban._solver.kernel.vanishing cimport Vanishing

cdef long long _MOST_LEFT, _MOST_RANK, _BOUND_WORK, _UNSURE_RANK

cdef long long _pack_priority(long long total, long long rank, long long left) noexcept nogil
cdef long long _total_of(long long priority) noexcept nogil
cdef long long _rank_of(long long priority) noexcept nogil
cdef long long _left_of(long long priority) noexcept nogil

@cython.final
cdef class ExactSearch:
    cdef Explorer explorer
    cdef Course course
    cdef Floor floor
    cdef readonly Tree tree
    cdef Position position
    cdef readonly long long least
    cdef Matching _matching
    cdef Sides _sides
    cdef Vanishing _vanishing
    cdef Packing _packing
    cdef StraightTrips _trips
    cdef bint _knows_sides, _counts_waste
    cdef Queues _queues
    cdef Py_ssize_t _queue

    cdef int _step(self) except -1 nogil
    cdef int _enter(self, long long move) except -1 nogil
    cdef int _left_with_waste(self, long long estimate) except -1 nogil
    @cython.locals(is_advised=bint)
    cdef int _expand(self, int node, long long cost, long long left, long long rank) except -1 nogil
    cdef int _queue_trips(self, int node, long long cost, long long left, long long rank) except -1 nogil
    cdef long long _after(self, int box, int end, int side) noexcept nogil
    cdef int _push(self, long long move, long long cost, long long left, long long rank) except -1 nogil
