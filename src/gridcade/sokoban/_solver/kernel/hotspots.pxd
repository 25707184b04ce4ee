cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position

cdef int _MOST_SQUARES

@cython.final
cdef class Hotspots:
    cdef Floor floor
    cdef int _box_count
    cdef int[::1] _boxes, _is_counted, _reached_despite
    cdef int count
    cdef int _size
    cdef unsigned short[::1] _blocks
    cdef int[::1] _load

    cdef int _trace(self, Course course, Position position, int blocker) except -1 nogil
    cdef void look(self, Position position) noexcept nogil
    cdef int after(self, int start, int end) noexcept nogil
    cdef void _count_in(self, int box, int change) noexcept nogil
