cimport cython
from gridcade.sokoban._solver.kernel.corrals cimport Corrals
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.frozen cimport Frozen
from gridcade.sokoban._solver.kernel.moves cimport box_of_push, pack_push
from gridcade.sokoban._solver.kernel.penalties cimport Penalties
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.straight_trips cimport StraightTrips
from gridcade.sokoban._solver.kernel.table cimport Table
from gridcade.sokoban._solver.kernel.waste cimport Waste

cdef int _DEAD, _UNSURE, _MOST_DEPTH, _MOST_PENALTY, _TRIAL_WORK

cdef long long _pack_rank(long long boxes, long long waste, long long reach) noexcept nogil

@cython.final
cdef class Vanishing:
    cdef Waste waste
    cdef Course course
    cdef Floor floor
    cdef readonly Penalties penalties
    cdef readonly int advice
    cdef readonly bint is_sure
    cdef StraightTrips _trips
    cdef Frozen _frozen
    cdef Corrals _corrals
    cdef Position _position
    cdef Table _least, _enough, _first_push
    cdef int _width, _solved_with
    cdef long long _last_work
    cdef int[::1] _rows, _pushes
    cdef long long[::1] _ranks

    cdef int bound(self, Position position, int allowed, long long work) except -1 nogil
    cdef int _search(self, int depth, int allowed, bint learns) except -1 nogil
    cdef int _glance(self, int allowed) except -1 nogil
    cdef bint _is_solved(self) noexcept nogil
    @cython.locals(is_surveyed=bint)
    cdef int _take_free_boxes(self) except -1 nogil
    cdef int _try_pushes(self, int depth, int allowed, long long key) except -1 nogil
    cdef int _list_pushes(self, int first) except -1 nogil
    cdef void _insert(self, int first, int end, int push, long long rank) noexcept nogil
    cdef int _is_explained(self, int depth, int allowed, int known) except -1 nogil
    cdef int _solved(self, long long key, int push, int waste) except -1 nogil
    cdef int _learn(self, int depth, int allowed, int waste) except -1 nogil
    cdef int _trial(self, int depth, int allowed) except -1 nogil
    cdef void _play(self, int depth, int push) noexcept nogil
    cdef void _store(self, int depth) noexcept nogil
    cdef void _load(self, int depth) noexcept nogil
