cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.frozen cimport Frozen
from gridcade.sokoban._solver.kernel.position cimport Position
from gridcade.sokoban._solver.kernel.routes cimport Routes
from gridcade.sokoban._solver.kernel.table cimport Table

cdef int _MOST_BOXES, _MOST_SETS

@cython.final
cdef class Coverage:
    cdef Course course
    cdef Floor floor
    cdef Table _known
    cdef Position _walls
    cdef Py_ssize_t _first
    cdef long long _free, _tried
    cdef long long[::1] _serves
    cdef int[::1] _owner

    cdef int look(self, Frozen frozen) except -1 nogil
    cdef bint is_live(self, int square) noexcept nogil
    cdef bint is_short(self, Position position) noexcept nogil
    cdef int _find_served(self, Frozen frozen) except -1 nogil
    cdef bint _place(self, int box) noexcept nogil

cdef long long _only(long long target) noexcept nogil
cdef long long _lowest(long long targets) noexcept nogil
@cython.locals(number=int)
cdef int _target_of(long long bit) noexcept nogil
