cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.explorer cimport Explorer
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.matching cimport Matching
from gridcade.sokoban._solver.kernel.moves cimport pack_move
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.queues cimport Queues
from gridcade.sokoban._solver.kernel.table cimport Table
from gridcade.sokoban._solver.kernel.tree cimport Tree

cdef long long _MOST_LEFT

cdef long long _pack_priority(long long total, long long left) noexcept nogil
cdef long long _total_of(long long priority) noexcept nogil
cdef long long _left_of(long long priority) noexcept nogil

@cython.final
cdef class BestFirst:
    cdef readonly Explorer explorer
    cdef Course course
    cdef Floor floor
    cdef Tree tree
    cdef Position position
    cdef Matching _matching
    cdef Queues _queues
    cdef Py_ssize_t _queue
    cdef Table _expanded
    cdef int _estimate_weight

    cdef int _step(self) except -1 nogil
    cdef int _expand(self, int node, long long cost) except -1 nogil
    cdef int _push(self, long long move, long long cost, long long left) except -1 nogil
