cimport cython
from gridcade.sokoban._solver.kernel.bins cimport Bins
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.explorer cimport Explorer
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.matching cimport Matching
from gridcade.sokoban._solver.kernel.milestones cimport Milestones
from gridcade.sokoban._solver.kernel.moves cimport box_of_push, pack_move, pack_push, side_of_push
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.queues cimport Queues
from gridcade.sokoban._solver.kernel.tree cimport Tree

cdef long long _MOST_COST

cdef long long _pack_priority(long long rank, long long cost) noexcept nogil
cdef long long _cost_of(long long priority) noexcept nogil

@cython.final
cdef class Vicinity:
    cdef Course course
    cdef Floor floor
    cdef Tree _tree
    cdef Explorer _explorer
    cdef Position _position
    cdef Matching _matching
    cdef Milestones _milestones
    cdef Queues _queues
    cdef Bins _later
    cdef bint _ends_anywhere
    cdef long long _push_cost, _step_cost, _estimate_cost, _bound
    cdef int _width, _strays, _finish, _on_path
    cdef long long[::1] _waiting
    cdef int[::1] _room, _noise, _starts, _ends, _sides

    cdef void _scatter_noise(self, long long noise, long long seed) noexcept
    @cython.locals(push=int)
    cdef int _read(self, list pushes) except -1
    cdef Py_ssize_t _cost_of_walk(self, int square) except -1 nogil
    cdef int _bin(self, int milestone, int strays) noexcept nogil
    cdef int _pass_milestone(self) except -1 nogil
    cdef int _enter_milestone(self, long long move, long long cost) except -1 nogil
    cdef int _queue(self, int strays, long long priority, long long move) except -1 nogil
    @cython.locals(goes_on=bint)
    cdef int _expand_best(self) except -1 nogil
    cdef int _take_from(self, int strays) except -1 nogil
    cdef bint _is_cheaper(self, int node, long long cost) noexcept nogil
    @cython.locals(is_solved=bint)
    cdef int _settle(self, int node, long long move, long long cost) except -1 nogil
    @cython.locals(is_clear=bint)
    cdef int _expand(self, int node, long long cost) except -1 nogil
    @cython.locals(is_now=bint)
    cdef int _offer(self, long long move, int box, int end, long long cost, long long noise) except -1 nogil
    cdef bint _can_win(self, long long cost, long long left) noexcept nogil
    cdef long long _priority(self, long long cost, long long left, long long noise) noexcept nogil
    cdef long long _noise_here(self) noexcept nogil
