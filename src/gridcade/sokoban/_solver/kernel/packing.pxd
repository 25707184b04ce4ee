cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.straight_trips cimport StraightTrips
from gridcade.sokoban._solver.kernel.table cimport Table
from gridcade.sokoban._solver.kernel.waste cimport Waste

@cython.final
cdef class Packing:
    cdef Course course
    cdef Floor floor
    cdef int packed
    cdef StraightTrips _trips
    cdef Position _filled
    cdef Table _known

    cdef int count_blocked(self, Position position) except -1 nogil
    cdef int _unpack(self, Position position) except -1 nogil
