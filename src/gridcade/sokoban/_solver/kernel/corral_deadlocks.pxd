cimport cython
from gridcade.sokoban._solver.kernel.corrals cimport Corrals
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.frozen cimport Frozen
from gridcade.sokoban._solver.kernel.noticeboard cimport Noticeboard
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.table cimport Table

cdef int _DEAD, _ALIVE, _UNKNOWN, _MOST_BOXES, _MOST_NODES, _MOST_VERDICTS, _ROW

cdef int _pack_rank(int boxes, int reach) noexcept nogil

@cython.final
cdef class CorralDeadlocks:
    cdef Course course
    cdef Floor floor
    cdef Noticeboard _shared
    cdef bint _has_company
    cdef Frozen _frozen
    cdef Corrals _corrals
    cdef Position _part, _parent
    cdef Table _verdicts
    cdef int _size, _count, _hole, _search
    cdef long long _stamp
    cdef long long[::1] _in, _keys
    cdef int[::1] _members, _rows, _rank

    cpdef void share(self, Noticeboard verdicts)
    cdef int is_dead(self, Position position, int moved) except -1 nogil
    cdef void _take(self, int square) noexcept nogil
    cdef void _gather(self, Position position, int square, bint is_wide) noexcept nogil
    cdef int _judge(self, Position position) except -1 nogil
    cdef int _explore(self) except -1 nogil
    cdef int _expand(self, int node) except -1 nogil
    cdef int _visit(self, int parent) except -1 nogil
    cdef void _load(self, int node, Position position) noexcept nogil
    @cython.locals(fences=int, ways=int)
    cdef void _drop_loose_boxes(self) noexcept nogil
    cdef bint _is_solved(self) noexcept nogil
