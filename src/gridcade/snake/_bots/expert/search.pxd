cimport cython
from gridcade.snake._bots.expert.board cimport Board
from gridcade.snake._bots.expert.evaluation cimport Evaluation

cdef int _WIN, _DECIDED, _DEEPEST, _HINTS, _STEP_WORK, _NEAR

cdef int _extended(int line, int way) noexcept nogil

@cython.final
cdef class Search:
    cdef readonly int depth, value
    cdef readonly long long steps
    cdef Board _board
    cdef Evaluation _evaluation
    cdef object _should_stop
    cdef long long _limit, _stride, _next_look
    cdef int _draw, _nearest, _forced_reply
    cdef bint _plays_on, _is_stopped
    cdef unsigned char[::1] _hints
    cdef int[::1] _history

    cpdef int best_way(self, list ways, long long work, int draw, bint plays_on, object should_stop) except -1
    @cython.locals(way=int)
    cdef _deepen(self, list ways, int depth)
    @cython.locals(way=int, best=int)
    cdef int _best_gamble(self, list ways) except -1
    cdef int _nearest_rival(self) noexcept
    # No value is as large as the one that stands for an error.
    cdef int _my_move(self, Board board, int depth, int alpha, int beta, int line) except 2000000000 nogil
    cdef int _rivals_move(self, Board board, int snake, int depth, int alpha, int beta, int line) except 2000000000 nogil
    @cython.locals(is_last=bint, rivals=int)
    cdef int _after_step(self, Board board, int depth, int alpha, int beta, int line) except 2000000000 nogil
    cdef int _spend(self, int work) except -1 nogil
    @cython.locals(is_forced=bint)
    cdef int _replies(self, Board board, int snake, int depth, int line) noexcept nogil
    @cython.locals(appeal=int)
    cdef int _likely_way(self, Board board, int snake) noexcept nogil
    cdef int _ordered_ways(self, Board board, int snake, int line) noexcept nogil
    cdef void _remember(self, int snake, int way, int depth, int line) noexcept nogil
    cdef int _history_of(self, int snake) noexcept nogil
