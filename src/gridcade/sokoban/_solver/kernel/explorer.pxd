cimport cython
from gridcade.sokoban._solver.kernel.corrals cimport Corrals
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.frozen cimport Frozen
from gridcade.sokoban._solver.kernel.corral_deadlocks cimport CorralDeadlocks
from gridcade.sokoban._solver.kernel.moves cimport end_of, pack_move
from gridcade.sokoban._solver.kernel.noticeboard cimport DEAD, Noticeboard, pack_finder, thread_of, was_pulled
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.coverage cimport Coverage
from gridcade.sokoban._solver.kernel.tree cimport Tree

@cython.final
cdef class Explorer:
    cdef readonly Course course
    cdef Floor floor
    cdef readonly Tree tree
    cdef Position position
    cdef Frozen frozen
    cdef Coverage coverage
    cdef Corrals corrals
    cdef CorralDeadlocks _corral_deadlocks
    cdef Noticeboard _noticeboard
    cdef int _thread
    cdef bint _seeks_corral_deadlocks, _has_company
    cdef public bint counts_steps
    cdef readonly list roots

    cdef int enter(self, long long move) except -1 nogil
    cdef int admit(self, long long move) except -1 nogil
    @cython.locals(is_dead=bint)
    cdef int _add(self, long long move, long long key) except -1 nogil
    cdef int _is_dead(self, int moved) except -1 nogil
