cimport cython
from gridcade.sokoban._solver.kernel.cells cimport Cells
from gridcade.sokoban._solver.kernel.explorer cimport Explorer
from gridcade.sokoban._solver.kernel.features cimport Features
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.moves cimport is_note, node_of, pack_note, queued_of
from gridcade.sokoban._solver.kernel.novelty cimport Novelty
from gridcade.sokoban._solver.kernel.scores cimport ABOVE_ANY_SCORE, MOST_WEIGHT, advised_fields, major_of, minor_of, regions_of, weight_of, with_weight
from gridcade.sokoban._solver.kernel.tree cimport Tree

cdef long long[::1] _FIELDS
cdef int _TRIES

cdef long long _rank_as_hub(long long score) noexcept nogil

@cython.final
cdef class FeatureSearch:
    cdef readonly Explorer explorer
    cdef Floor floor
    cdef Tree tree
    cdef Features _features
    cdef Cells _cells
    cdef Novelty _novelty
    cdef int _mark
    cdef bint _counts_regions, _is_cleared
    cdef readonly int best, hub
    cdef long long _best_score, _hub_rank
    cdef int[::1] _order

    cdef int _step(self) except -1 nogil
    cdef int _expand(self, int node, long long weight) except -1 nogil
    cdef int _advise(self, long long field, int cell, long long weight) except -1 nogil
    cdef int _queue_more(self, int node, int queued, int cell, long long weight) except -1 nogil
    @cython.locals(child=int)
    cdef void _sift(self, int at, int count) noexcept nogil
    cdef long long _score(self, int rank) noexcept nogil
