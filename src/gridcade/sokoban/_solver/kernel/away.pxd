cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.guide cimport Guide
from gridcade.sokoban._solver.kernel.position cimport Position

cdef int _FAR_FROM_HOME, _PUSHES_A_CELL

@cython.final
cdef class Away(Guide):
    cdef int[::1] _lack, _is_origin
    cdef int _lifted, _total, _unmoved
