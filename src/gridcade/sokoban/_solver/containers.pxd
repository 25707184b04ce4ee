cimport cython

@cython.final
cdef class Budget:
    cdef readonly long long work
    cdef long long positions, _next_look, _stride, _turn_ends, _memory, _granted, _gaps
    cdef public bint is_called_off
    cdef object _watch
    cdef list _large

    cdef int spend(self, long long work) except -1 nogil
    cdef bint has_work(self) noexcept nogil
    cpdef object ints(self, Py_ssize_t count)
    cpdef object longs(self, Py_ssize_t count)
    cpdef object shorts(self, Py_ssize_t count)
    cdef object _new(self, object zero, Py_ssize_t count)


cdef long long _stored(long long key) noexcept nogil

@cython.final
cdef class HashTable:
    cdef Budget budget
    cdef readonly Py_ssize_t count
    cdef Py_ssize_t _mask
    cdef long long[::1] _keys
    cdef int[::1] _values

    cdef int get(self, long long key) noexcept nogil
    cdef int put(self, long long key, int value) except -1 nogil
    cdef void clear(self) noexcept nogil
    cdef Py_ssize_t _find(self, long long key) noexcept nogil
    cdef int _move_in(self, long long[::1] keys, int[::1] values) except -1


cdef int DEAD
cdef long long _ENTRY

cdef int entry_for(int thread, bint pulls) noexcept nogil
cdef int thread_of(int entry) noexcept nogil
cdef bint was_pulled(int entry) noexcept nogil

@cython.final
cdef class TranspositionTable:
    cdef long long[::1] _slots
    cdef long long _mask

    cpdef void forget(self, int thread)
    cdef int read(self, long long key) noexcept nogil
    cdef void write(self, long long key, int entry) noexcept nogil


@cython.final
cdef class PriorityQueues:
    cdef Budget budget
    cdef long long priority, item
    cdef Py_ssize_t _used, _spare
    cdef long long[::1] _fields
    cdef object _store

    cdef void clear(self) noexcept nogil
    cdef Py_ssize_t push(self, Py_ssize_t queue, long long priority, long long item) except -1 nogil
    cdef Py_ssize_t put_on_top(self, Py_ssize_t queue, long long priority, long long item) except -1 nogil
    cdef Py_ssize_t pop(self, Py_ssize_t queue) noexcept nogil
    cdef Py_ssize_t _meld(self, Py_ssize_t a, Py_ssize_t b) noexcept nogil
