cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.straight_trips cimport StraightTrips
from gridcade.sokoban._solver.kernel.table cimport Table
from gridcade.sokoban._solver.kernel.waste cimport Waste

cdef int _SET_VISITS, _COUNT_VISITS

@cython.locals(count=int)
cdef int _doublings(long long number) noexcept nogil

@cython.final
cdef class Packing:
    cdef Course course
    cdef Floor floor
    cdef int _packed
    cdef long long _key
    cdef int[::1] _count_visits
    cdef StraightTrips _trips
    cdef Position _filled
    cdef Table _blocked, _set_visits

    cdef int rank(self, Position position) except -1 nogil
    cdef int visit(self) except -1 nogil
    cdef int _unpack(self, Position position) except -1 nogil
