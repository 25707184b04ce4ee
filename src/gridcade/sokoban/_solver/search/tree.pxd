cimport cython
from gridcade.sokoban._solver.board.deadlocks cimport (
    BipartiteDeadlocks, CorralDeadlocks, FreezeDeadlocks
)
from gridcade.sokoban._solver.board.move_generation cimport PushFinder, SearchDirection
from gridcade.sokoban._solver.board.position cimport (
    Floor, Position, box_of, end_of, node_of, side_of
)
from gridcade.sokoban._solver.containers cimport (
    DEAD, HashTable, TranspositionTable, entry_for, thread_of, was_pulled
)

cdef int _pack_head(int player, bint is_pulled) noexcept nogil
cdef int _player_of(int head) noexcept nogil
cdef bint _is_pulled(int head) noexcept nogil

@cython.final
cdef class Tree:
    cdef readonly Floor floor
    cdef HashTable table
    cdef readonly int count
    cdef readonly bint is_met
    cdef readonly long long last_push
    cdef long long last_pull, met_key
    cdef readonly int met_thread
    cdef bint _met_by_pulling
    cdef Py_ssize_t _width
    cdef readonly long long[::1] moves
    cdef readonly int[::1] marks
    cdef unsigned short[::1] _rows
    cdef tuple _stores

    cdef int add(self, Position position, long long move, bint pulls) except -1 nogil
    cdef void clear(self) noexcept nogil
    cdef void meet(self, long long move, long long other, bint pulls) noexcept nogil
    cdef void meet_elsewhere(self, long long move, bint pulls, int thread, long long key) noexcept nogil
    cpdef tuple join(self, Tree other)
    cdef void load(self, int node, Position position) noexcept nogil
    cdef void play(self, long long move, Position position) noexcept nogil
    cdef bint is_pulled(self, int node) noexcept nogil
    cdef int player(self, int node) noexcept nogil
    cdef void set_player(self, int node, int player) noexcept nogil


cdef int _FROZEN, _SHUT_TARGET, _UNMATCHED, _CORRAL

@cython.final
cdef class Explorer:
    cdef readonly SearchDirection direction
    cdef Floor floor
    cdef readonly Tree tree
    cdef Position position
    cdef FreezeDeadlocks frozen
    cdef BipartiteDeadlocks bipartite
    cdef PushFinder finder
    cdef CorralDeadlocks _corrals
    cdef TranspositionTable _shared
    cdef int _thread
    cdef public bint counts_steps
    cdef readonly list roots

    cdef void visit(self, int node) noexcept nogil
    cpdef int enter(self, long long move) except -1 nogil
    cdef int admit(self, long long move) except -1 nogil
    @cython.locals(is_dead=bint)
    cdef int _add(self, long long move, long long key) except -1 nogil
    @cython.locals(is_whole=bint)
    cdef int _deadlock(self, int moved) except -1 nogil
