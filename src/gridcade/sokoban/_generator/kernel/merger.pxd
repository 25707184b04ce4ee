cimport cython
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.moves cimport box_of_push
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.routes cimport Routes

@cython.final
cdef class Merger:
    cdef Floor floor
    cdef Position _position
    cdef Routes _routes

    cdef list _played(self, list done, list rest)
    cdef int _play(self, int start, int end, int player) except -1
