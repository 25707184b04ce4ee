cimport cython
from gridcade.sokoban._solver.kernel.explorer cimport Explorer
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.guide cimport Guide
from gridcade.sokoban._solver.kernel.hotspots cimport Hotspots
from gridcade.sokoban._solver.kernel.moves cimport pack_move
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.routes cimport Routes
from gridcade.sokoban._solver.kernel.scores cimport pack_score

@cython.final
cdef class Features:
    cdef Explorer explorer
    cdef Floor floor
    cdef Guide guide
    cdef Hotspots hotspots
    cdef Position position
    cdef Routes routes
    cdef int count, _regions, _loops
    cdef long long score, _seed
    cdef long long[::1] moves, scores

    @cython.locals(is_clear=bint)
    cdef int list_moves(self, int node) except -1 nogil
    cdef int _list_routes(self, int node, int box) except -1 nogil
    cdef void _add(self, long long move, int tie, int regions, int loops, int blocked) noexcept nogil
    cdef int _tie(self, int box, int end) noexcept nogil
    cdef long long _score(self, int regions, int loops, int blocked, int tie) noexcept nogil
