cimport cython

cdef int DEAD
cdef long long _NOTE

cdef int pack_finder(int thread, bint pulls) noexcept nogil
cdef int thread_of(int note) noexcept nogil
cdef bint was_pulled(int note) noexcept nogil

@cython.final
cdef class Noticeboard:
    cdef long long[::1] _slots
    cdef long long _mask

    cpdef void forget(self, int thread)
    cdef int read(self, long long key) noexcept nogil
    cdef void write(self, long long key, int note) noexcept nogil
