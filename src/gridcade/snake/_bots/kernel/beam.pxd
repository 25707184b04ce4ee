cimport cython
from gridcade.snake._bots.kernel.arrival cimport Arrival
from gridcade.snake._bots.kernel.gates cimport Gates

cdef int _MOST_ENDS, _SLACK

cdef int _word_of(int bit) noexcept
cdef int _mask_of(int bit) noexcept

@cython.final
cdef class Beam:
    cdef Gates gates
    cdef Arrival arrival
    cdef int width, end_count, wait_cost, _words, _count, _used, _offers, _best_end
    cdef bint _is_strict
    cdef int[::1] costs, is_food, ends, _cell, _parent, _earliest, _cost, _live, _offer_from, _offer_step, _offer_key, _offer_earliest, _offer_cost, _offer_at, _tally
    cdef int[::1] _bits

    cdef void search(self, bint is_strict) noexcept
    cdef int trace(self, int node, int[::1] trail, int first) noexcept
    @cython.locals(is_forced=bint)
    cdef void _offer_steps(self, int row, int time) noexcept
    cdef void _advance(self, int time) noexcept
    cdef int _threshold(self) noexcept
    cdef bint _has(self, int row, int bit) noexcept
    cdef void _set(self, int row, int bit) noexcept
