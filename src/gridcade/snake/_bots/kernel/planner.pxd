cimport cython
from gridcade.snake._bots.kernel.arrival cimport Arrival
from gridcade.snake._bots.kernel.beam cimport Beam
from gridcade.snake._bots.kernel.gates cimport Gates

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
