cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.explorer cimport Explorer
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.moves cimport pack_move
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.queues cimport Queues
from gridcade.sokoban._solver.kernel.tree cimport Tree

@cython.final
cdef class ExhaustiveSearch:
    cdef Explorer explorer
    cdef Course course
    cdef Floor floor
    cdef Tree tree
    cdef Position position
    cdef Queues _queues
    cdef Py_ssize_t _queue
    cdef int _mark
    cdef long long[::1] _moves

    cdef int _expand(self, int node) except -1 nogil
    cdef int _list_moves(self, int node) except -1 nogil
    cdef bint _is_won(self) noexcept nogil
    cdef int _reach(self, int node) except -1 nogil
