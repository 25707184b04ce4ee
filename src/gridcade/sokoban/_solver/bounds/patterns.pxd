cimport cython
from gridcade.sokoban._solver.board.deadlocks cimport FreezeDeadlocks
from gridcade.sokoban._solver.board.move_generation cimport PushFinder, SearchDirection
from gridcade.sokoban._solver.board.position cimport Floor, Position, box_of_push
from gridcade.sokoban._solver.bounds.matching cimport FreeTrips, ReducedCosts
from gridcade.sokoban._solver.containers cimport HashTable

cdef int _MOST_FOUND, _MOST_TRIES
cdef int _SQUARE, _CHILD, _SIBLING, _PATTERN, _BRANCH_SIZE, _PENALTY, _NEXT, _REGION, _BITS, _SCALE

cdef long long _only(long long index) noexcept nogil

@cython.final
cdef class PatternTable:
    cdef Floor floor
    cdef readonly int count
    cdef int _used, _found, _best, _tries, _steps
    cdef int[::1] _fields, _penalty, _worth
    cdef long long[::1] _boxes
    cdef object _store

    cdef int add(self, Position position, int penalty) except -1 nogil
    cdef int total(self, Position position, int allowed) except -1 nogil
    cdef void _find(self, Position position, int branch, long long boxes, int count, int allowed) noexcept nogil
    cdef void _note(self, long long boxes, int count, int penalty) noexcept nogil
    cdef void _combine(self, int first, long long boxes, int penalty, int allowed) noexcept nogil
    cdef bint _has_square(self, int pattern, int square) noexcept nogil
    cdef int _child(self, int branch, int square) except -1 nogil
    cdef int _new(self, int size) except -1 nogil


cdef int _DEAD, _UNSURE, _MOST_DEPTH, _MOST_PENALTY, _TRIAL_WORK

cdef long long _pack_rank(long long boxes, long long penalty, long long reach) noexcept nogil

@cython.final
cdef class PatternSearch:
    cdef ReducedCosts costs
    cdef SearchDirection direction
    cdef Floor floor
    cdef readonly PatternTable patterns
    cdef readonly int advice
    cdef readonly bint is_sure
    cdef FreeTrips _trips
    cdef FreezeDeadlocks _frozen
    cdef PushFinder _finder
    cdef Position _position
    cdef HashTable _least, _enough, _first_push
    cdef int _width, _solved_with
    cdef long long _last_work
    cdef int[::1] _rows, _pushes
    cdef long long[::1] _ranks

    cdef int bound(self, Position position, int allowed, long long work) except -1 nogil
    cdef int _search(self, int depth, int allowed, bint learns) except -1 nogil
    cdef int _quick_bound(self, int allowed) except -1 nogil
    @cython.locals(is_surveyed=bint)
    cdef int _take_free_boxes(self) except -1 nogil
    cdef int _try_pushes(self, int depth, int allowed, long long key) except -1 nogil
    cdef void _insert(self, int first, int end, int push, long long rank) noexcept nogil
    cdef int _is_explained(self, int depth, int allowed, int known) except -1 nogil
    cdef int _solved(self, long long key, int push, int penalty) except -1 nogil
    cdef int _learn(self, int depth, int allowed, int penalty) except -1 nogil
    cdef int _trial(self, int depth, int allowed) except -1 nogil
    cdef void _play(self, int depth, int push) noexcept nogil
    cdef void _store(self, int depth) noexcept nogil
    cdef void _load(self, int depth) noexcept nogil
