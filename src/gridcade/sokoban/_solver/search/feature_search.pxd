cimport cython
from gridcade.sokoban._solver.board.move_generation cimport Routes
from gridcade.sokoban._solver.board.position cimport (
    Floor, Position, box_of, box_of_push, end_of, is_bookmark, node_of, pack_bookmark, pack_move,
    queued_of
)
from gridcade.sokoban._solver.containers cimport Budget, HashTable, PriorityQueues
from gridcade.sokoban._solver.search.heuristics cimport Heuristic
from gridcade.sokoban._solver.search.ranking cimport Clues, Ranking
from gridcade.sokoban._solver.search.tree cimport Explorer, Tree

cdef long long _MOST_WEIGHT, ABOVE_ANY_SCORE
cdef long long[::1] _HALVING

cdef long long pack_score(
    long long major, long long minor, long long regions, long long loops, long long tie
) noexcept nogil
cdef int major_of(long long score) noexcept nogil
cdef int minor_of(long long score) noexcept nogil
cdef long long progress_of(long long score) noexcept nogil
cdef int regions_of(long long score) noexcept nogil
cdef int loops_of(long long score) noexcept nogil
cdef long long with_weight(long long score, long long weight) noexcept nogil
cdef long long weight_of(long long priority) noexcept nogil


@cython.final
cdef class Features:
    cdef Explorer explorer
    cdef Floor floor
    cdef Heuristic heuristic
    cdef Position position
    cdef Routes routes
    cdef Clues clues
    cdef Ranking _ranking
    cdef int count, _loops
    cdef long long score, _seed, _frozen_key
    cdef long long[::1] moves, scores
    cdef int[::1] surprises

    cdef int list_moves(self, int node) except -1 nogil
    cdef int _list_routes(self, int node, int box) except -1 nogil
    cdef void _add(self, long long move, int route, int regions, int loops) noexcept nogil
    cdef long long _score(self, int regions, int loops, int tie) noexcept nogil
    cdef void _measure_surprises(self) noexcept nogil


cdef int _MOST_CELLS, _ROUND_EVERY

cdef long long _key_of(long long major, int minor, int regions) noexcept nogil

@cython.final
cdef class Cells:
    cdef PriorityQueues queues
    cdef HashTable _numbers
    cdef int _count, _turn, _least_left
    cdef long long waiting, _ticks
    cdef long long[::1] _tops, _turns
    cdef int[::1] _left

    cdef int find(self, int major, int minor, int regions) except -1 nogil
    cdef int choose(self) noexcept nogil
    cdef long long _had(self, int cell) noexcept nogil
    cdef int push(self, int cell, long long priority, long long move) except -1 nogil
    cdef bint pop(self, int cell) noexcept nogil


cdef int _BITS

cdef int _word_of(long long key) noexcept nogil
cdef int _mask_of(long long key) noexcept nogil

@cython.final
cdef class Novelty:
    cdef Floor floor
    cdef unsigned short[::1] _met
    cdef int _count

    cdef bint is_new(self, Features features, int cell) noexcept nogil
    cdef void _meet(self, long long key) noexcept nogil


cdef long long[::1] _FIELDS
cdef int _FULL, _SURPRISE_A_WEIGHT, _PATIENCE

cdef long long _rank_as_hub(long long score) noexcept nogil

@cython.final
cdef class FeatureSearch:
    cdef readonly Explorer explorer
    cdef Floor floor
    cdef Tree tree
    cdef Features features
    cdef Cells _cells
    cdef Novelty _novelty
    cdef int _mark, _patience
    cdef bint _counts_regions, _is_cleared
    cdef readonly int best, hub
    cdef long long best_score, _hub_rank
    cdef long long[::1] _ranked, _priorities

    cdef int _step(self) except -1 nogil
    @cython.locals(is_novel=bint)
    cdef int _expand(self, int node, long long weight) except -1 nogil
    cdef int _advise(self, long long field, int cell, long long weight) except -1 nogil
    cdef int _queue_more(self, int node, int queued, int cell, long long weight) except -1 nogil
    cdef int _rank_moves(self, int most) noexcept nogil
