cimport cython
from gridcade.sokoban._solver.board.move_generation cimport SearchDirection
from gridcade.sokoban._solver.board.position cimport (
    Floor, Position, box_of_push, pack_move, pack_push, side_of_push
)
from gridcade.sokoban._solver.bounds.matching cimport Matching
from gridcade.sokoban._solver.containers cimport PriorityQueues
from gridcade.sokoban._solver.search.tree cimport Explorer, Tree

cdef int _AHEAD, _MOST_UNLIKENESS

@cython.final
cdef class Milestones:
    cdef Floor floor
    cdef int first, nearest, strays, _last
    cdef Position _latest
    cdef unsigned short[::1] _has_box, _unlikeness, _lateness
    cdef int[::1] _boxes, _starts, _ends

    cdef int pass_one(self) except -1 nogil
    @cython.locals(slot=Py_ssize_t, row=Py_ssize_t)
    cdef void compare(self, Position position) noexcept nogil
    @cython.locals(slot=Py_ssize_t, left=Py_ssize_t, taken=Py_ssize_t, least=short, unlikeness=short)
    cdef void find_nearest(self, int start, int end) noexcept nogil
    cdef int _bring_into_view(self, int number) except -1 nogil
    cdef int _set_first(self, int first) except -1 nogil


cdef long long _MOST_COST

cdef long long _pack_priority(long long rank, long long cost) noexcept nogil
cdef long long _cost_of(long long priority) noexcept nogil

@cython.final
cdef class Vicinity:
    cdef SearchDirection direction
    cdef Floor floor
    cdef Tree _tree
    cdef Explorer _explorer
    cdef Position _position
    cdef Matching _matching
    cdef Milestones _milestones
    cdef PriorityQueues _queues, _later
    cdef bint _ends_anywhere
    cdef long long _push_cost, _step_cost, _estimate_cost, _bound
    cdef int _width, _strays, _finish, _on_path
    cdef long long[::1] _waiting, _stacks
    cdef int[::1] _room, _noise, _starts, _ends, _sides

    cdef void _scatter_noise(self, long long noise, long long seed) noexcept
    @cython.locals(push=int)
    cdef int _read(self, list pushes) except -1
    cdef Py_ssize_t _cost_of_walk(self, int square) except -1 nogil
    cdef int _stack_of(self, int milestone, int strays) noexcept nogil
    cdef int _pass_milestone(self) except -1 nogil
    cdef int _enter_milestone(self, long long move, long long cost) except -1 nogil
    cdef int _queue(self, int strays, long long priority, long long move) except -1 nogil
    @cython.locals(goes_on=bint)
    cdef int _expand_best(self) except -1 nogil
    cdef int _take_from(self, int strays) except -1 nogil
    cdef bint _is_cheaper(self, int node, long long cost) noexcept nogil
    @cython.locals(is_solved=bint)
    cdef int _settle(self, int node, long long move, long long cost) except -1 nogil
    cdef int _expand(self, int node, long long cost) except -1 nogil
    @cython.locals(is_now=bint)
    cdef int _offer(self, long long move, int box, int end, long long cost, long long noise) except -1 nogil
    cdef bint _can_win(self, long long cost, long long left) noexcept nogil
    cdef long long _priority(self, long long cost, long long left, long long noise) noexcept nogil
    cdef long long _noise_here(self) noexcept nogil
