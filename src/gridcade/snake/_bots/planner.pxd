cimport cython

cdef int _cell_of(int step) noexcept
cdef int _way_of(int step) noexcept
cdef int _other_way(int step) noexcept

@cython.final
cdef class Gates:
    cdef int size, length, head, _top
    cdef int[::1] to, post, partner, centre, corner, opens, clears, forced, _held, _first, _leaving, _stack

    cdef void lay(self, int[::1] trail, int first, int length) noexcept
    cdef void _force(self, int step, int until) noexcept
    cdef void _hold(self, int post, int until) noexcept
    cdef void _follow_up(self, int until) noexcept
    cdef int _behind(self, int step) noexcept

cdef int _NEVER, _KEPT, _USUAL_TRIP, _TRIP_AFTER_TOUCH

@cython.final
cdef class Arrival:
    cdef Gates gates
    cdef int[::1] _sources, _source_cells, _count, _steps, _waits, _layer, _next, _offer, _times, _first, _link, _cell

    cdef void aim(self, int[::1] foods, int food_count, bint minds_posts) noexcept
    cdef int estimate(self, int cell, int time, int earliest, int wait_cost) noexcept
    cdef int fewest_steps(self, int cell) noexcept
    cdef double mean_trip(self) noexcept
    cdef int _clears(self, int step, int meal) noexcept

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

cdef int _WIDTH, _SMALL
cdef double _NEXT_TRIP_WEIGHT

@cython.final
cdef class Planner:
    cdef Gates _now, _then
    cdef Arrival _arrival, _next_arrival
    cdef Beam _beam
    cdef int _best_count, _tries, _tried_count
    cdef long long _random_state
    cdef double _best_value
    cdef int[::1] _trail, _best, _foods, _tried

    cpdef list route(self, list body, list foods)
    cdef void _price_steps(self, int attempt) noexcept
    cdef int _noise(self) noexcept
    cdef void _weigh_ends(self) noexcept
    @cython.locals(digest=cython.longlong)
    cdef bint _is_new(self, int count) noexcept
