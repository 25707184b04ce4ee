cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.guide cimport Guide
from gridcade.sokoban._solver.kernel.position cimport Position

@cython.final
cdef class Clearing(Guide):
    cdef Floor floor
    cdef Course course
    cdef int _left, _unmoved, _lifted
    cdef int[::1] _must_leave, _must_empty, _depth, _capacity
