cimport cython
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.position cimport Position

cdef int _AHEAD, _MOST_UNLIKENESS

@cython.final
cdef class Milestones:
    cdef Floor floor
    cdef int first, nearest, strays, in_view, _last
    cdef Position _latest
    cdef unsigned short[::1] _has_box, _unlikeness, _lateness
    cdef int[::1] _boxes, _starts, _ends

    cdef int pass_one(self) except -1 nogil
    @cython.locals(slot=Py_ssize_t, row=Py_ssize_t)
    cdef void compare(self, Position position) noexcept nogil
    @cython.locals(slot=Py_ssize_t, left=Py_ssize_t, taken=Py_ssize_t, least=short, unlikeness=short)
    cdef void find_nearest(self, int start, int end) noexcept nogil
    cdef int _bring_into_view(self, int number) except -1 nogil
    cdef int _set_first(self, int first) except -1 nogil
