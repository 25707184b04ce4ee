cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.guide cimport Guide
from gridcade.sokoban._solver.kernel.matching cimport Matching
from gridcade.sokoban._solver.kernel.position cimport Position

cdef int _PUSHES_A_CELL

@cython.final
cdef class Distance(Guide):
    cdef Course course
    cdef Matching _matching
    cdef int _lifted, _off_target
