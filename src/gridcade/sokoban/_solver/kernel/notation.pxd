cimport cython
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.moves cimport box_of_push, pack_push, side_of_push
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.routes cimport Routes
from gridcade.sokoban._solver.kernel.tree cimport Tree

cdef bytes _WALKS, _PUSHES

@cython.final
cdef class Notation:
    cdef Floor floor
    cdef Position _position
    cdef Routes _routes

    @cython.locals(push=int)
    cpdef str lurd(self, list pushes)
    cdef bint _leads_on(self, int here, int near) noexcept
    cdef list _route(self, int start, int end, int player)
