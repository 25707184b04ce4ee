cimport cython
from gridcade.sokoban._solver.board.move_generation cimport Routes, SearchDirection
from gridcade.sokoban._solver.board.position cimport (
    Floor, Position, box_of, box_of_push, end_of, node_of, pack_move, pack_push, side_of_push
)
from gridcade.sokoban._solver.containers cimport PriorityQueues
from gridcade.sokoban._solver.search.tree cimport Tree

cdef long long _pack_priority(long long first, long long second) noexcept nogil
cdef long long _first_of(long long priority) noexcept nogil
cdef long long _second_of(long long priority) noexcept nogil

@cython.final
cdef class Shortener:
    cdef SearchDirection direction
    cdef Floor floor
    cdef Tree _tree
    cdef Position _position
    cdef PriorityQueues _queues
    cdef Py_ssize_t _queue
    cdef bint _by_moves
    cdef int _lines, _free_count, _most_pushes, _goal
    cdef int[::1] _ways, _owners, _free, _is_free, _ends, _script, _goal_number

    cpdef int take(self, list pushes) except -1
    cpdef list excess(self)
    cdef int _write_script(self) except -1
    cdef int _straight_on(self, int push) noexcept nogil
    cdef int _step(self) except -1 nogil
    cdef long long _key_of(self, long long made) noexcept nogil
    cdef int _expand(self, int node, long long pushes, long long steps) except -1 nogil
    cdef int _offer(self, long long move, long long pushes, long long steps) except -1 nogil
    cdef long long _left(self, int start, int end) noexcept nogil


@cython.final
cdef class TripMerger:
    cdef Floor floor
    cdef Position _position
    cdef Routes _routes

    cdef list _played(self, list done, list rest)
    cdef int _play(self, int start, int end, int player) except -1
