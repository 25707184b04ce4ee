cimport cython
from gridcade.sokoban._solver.board.move_generation cimport PushFinder, Routes, SearchDirection
from gridcade.sokoban._solver.board.position cimport Floor, Position, box_of_push, side_of_push
from gridcade.sokoban._solver.containers cimport HashTable, TranspositionTable

cdef int _SHUT, _OPEN, _SOLID

@cython.final
cdef class FreezeDeadlocks:
    cdef SearchDirection direction
    cdef Floor floor
    cdef int count
    cdef int[::1] boxes, _state, _stack

    cdef bint is_dead(self, Position position) noexcept nogil
    cdef bint shuts_a_target(self) noexcept nogil
    @cython.locals(is_reached=bint)
    cdef bint _can_move(self, int box) noexcept nogil
    cdef void _open(self, int square) noexcept nogil


cdef int _MOST_BOXES, _MOST_SETS

@cython.final
cdef class BipartiteDeadlocks:
    cdef SearchDirection direction
    cdef Floor floor
    cdef HashTable _known
    cdef Position _walls
    cdef Py_ssize_t _first
    cdef long long key, _free, _tried
    cdef long long[::1] _serves
    cdef int[::1] _owner

    cdef int look(self, Position position) except -1 nogil
    cdef bint is_live(self, int square) noexcept nogil
    cdef bint is_short(self, Position position) noexcept nogil
    cdef int _find_served(self, Position position) except -1 nogil
    cdef bint _place(self, int box) noexcept nogil

cdef long long _only(long long target) noexcept nogil
cdef long long _lowest(long long targets) noexcept nogil
@cython.locals(number=int)
cdef int _target_of(long long bit) noexcept nogil


cdef int _DEAD, _ALIVE, _UNKNOWN, _MOST_CORRAL_BOXES, _MOST_NODES, _MOST_VERDICTS, _ROW

cdef int _pack_rank(int boxes, int reach) noexcept nogil

@cython.final
cdef class CorralDeadlocks:
    cdef SearchDirection direction
    cdef Floor floor
    cdef TranspositionTable shared
    cdef FreezeDeadlocks _frozen
    cdef PushFinder _finder
    cdef Position _part, _parent
    cdef HashTable _verdicts
    cdef int _size, _count, _hole, _search
    cdef long long _stamp
    cdef long long[::1] _in, _keys
    cdef int[::1] _members, _rows, _rank
    cdef bint _tries_wide

    cdef int is_dead(self, Position position, int moved) except -1 nogil
    cdef void _take(self, int square) noexcept nogil
    cdef void _gather(self, Position position, int square, bint is_wide) noexcept nogil
    cdef int _judge(self, Position position) except -1 nogil
    cdef int _explore(self) except -1 nogil
    cdef int _expand(self, int node) except -1 nogil
    @cython.locals(is_stuck=bint)
    cdef int _visit(self, int parent, int moved) except -1 nogil
    cdef void _load(self, int node, Position position) noexcept nogil
    @cython.locals(fences=int, ways=int)
    cdef void _drop_loose_boxes(self) noexcept nogil
