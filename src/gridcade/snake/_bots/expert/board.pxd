cimport cython

cdef int MOST_SNAKES, MOST_PLIES

@cython.final
cdef class Board:
    cdef readonly int width, height, wall, snakes, ply, now, longest, full_energy, hazard_damage
    cdef readonly bint wraps, tails_go_first, own_tail_is_safe, may_reverse, longer_wins, dead_leave
    cdef readonly int[::1] energy, food, segments
    cdef int[::1] exits, way, turn, head, tail, length, gain, open_until, hazard, trail, _meal, _has_crashed

    @cython.locals(body=list)
    cpdef set_snakes(self, list bodies, list ways, list energies)
    cdef int top(self, int snake) noexcept nogil
    cdef int ahead(self, int snake, int way) noexcept nogil
    @cython.locals(across=int, down=int)
    cdef int distance(self, int one, int other) noexcept nogil
    cpdef bint is_safe(self, int snake, int way) noexcept nogil
    cdef void step(self) noexcept nogil
    cpdef void take_back(self) noexcept nogil
    cdef void _aim(self, int snake) noexcept nogil
    cdef bint _is_moving(self, int snake) noexcept nogil
    cdef bint _is_blocked(self, int snake, int cell) noexcept nogil
    cdef bint _leaves(self, int snake, int cell) noexcept nogil
    cdef bint _crashes(self, int snake) noexcept nogil
    cdef bint _is_face_to_face(self, int snake, int other) noexcept nogil
    cdef void _move(self, int snake) noexcept nogil
    cdef void _lay(self, int snake, int change) noexcept nogil
    cpdef list body(self, int snake)
    cpdef walk(self, int[::1] ways, int times)
