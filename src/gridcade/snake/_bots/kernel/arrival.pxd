cimport cython
from gridcade.snake._bots.kernel.gates cimport Gates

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
