cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.guide cimport Guide
from gridcade.sokoban._solver.kernel.position cimport Position

cdef int _ZONE, _BOX

@cython.final
cdef class Plan(Guide):
    cdef Floor floor
    cdef Course course
    cdef int stages
    cdef bint _heads_home
    cdef unsigned short[::1] _state
    cdef int _base_count, _lifted, _open_count, _last_stage, _last_deadline, _last_late
    cdef int[::1] _start, _end, _deadline, _missing, _lacks, _open, _due, _tally, _members, _first

    cdef int _trace(self, int stage, Position position) except -1
    @cython.locals(excess=int, late=int)
    cdef int _late(self, int stage, int square) noexcept nogil
