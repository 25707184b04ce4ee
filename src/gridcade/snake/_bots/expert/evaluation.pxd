cimport cython
from gridcade.snake._bots.expert.board cimport Board

cdef int _ME, _LONGER, _EQUAL, _SHORTER, _OWNERS, _MINE, _THEIRS, _NEITHER, _ONE

@cython.final
cdef class _Scale:
    cdef int rival, room, crowded_room, cells, ease, fit, tail, head, longer, lead_to_3
    cdef int lead_to_8, crowded_lead, meals, foods, food_steps, hunger, starving, hazard, bodies

@cython.final
cdef class Evaluation:
    cdef Board _board
    cdef public long long work
    cdef long long _clock, _shut, _span
    cdef int _most_cells, _food_count, _lag
    cdef bint _is_cut_short
    cdef long long[::1] _gates
    cdef int[::1] _queue, _side_of, _cells, _room, _foods, _food_steps, _food_cell, _bit
    cdef _Scale _weights
    cdef int[::1] _bodies, _worth, _food_cells

    @cython.locals(total=cython.longlong)
    cdef int value(self, Board board) noexcept nogil
    @cython.locals(has_tail=bint, total=cython.longlong)
    cdef long long _side_value(self, Board board, int side, int snake, int other) noexcept nogil
    cdef int _steps_to_food(self, Board board, int side, int head) noexcept nogil
    cdef int _spare_energy(self, Board board, int side, int snake, int food_steps) noexcept nogil
    cdef void _flood(self, Board board) noexcept nogil
    cdef int _start_flood(self, Board board) noexcept nogil
    @cython.locals(is_open=cython.longlong, is_in_time=cython.longlong)
    cdef Py_ssize_t _spread(self, Py_ssize_t cell, long long owners, int time, Py_ssize_t count) noexcept nogil
    cdef bint _can_wait(self, int time, int longest) noexcept nogil
    cdef int _follow_tails(self, Board board, int time, int count) noexcept nogil
    cdef void _count_food(self, int side, int cell, int time) noexcept nogil
