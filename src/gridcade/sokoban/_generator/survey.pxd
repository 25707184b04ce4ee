cimport cython

cdef int _pack_cost(int away, int changes) noexcept nogil
cdef int _away_of(int cost) noexcept nogil
cdef int _pack_pull(int square, int way) noexcept nogil
cdef int _square_of(int pull) noexcept nogil
cdef int _way_of(int pull) noexcept nogil
cdef int _word_of(int square) noexcept nogil
cdef int _mask_of(int square) noexcept nogil

@cython.final
cdef class Survey:
    cdef readonly int boxes, count, most
    cdef readonly bint is_whole
    cdef int _words, _mask
    cdef int[::1] _steps, _open, _distance, _queue, _buckets, _next, _leads
    cdef int[::1] _pushes, _cost, _parent, _pull, _trips, _order, _sizes
    cdef long long[::1] _keys, _square_keys
    cdef unsigned short[::1] _squares, _regions
    cdef unsigned char[::1] _followed

    cdef void _expand(self, int position) noexcept nogil
    cdef void _offer(self, int parent, int child, int square, int way) noexcept nogil
    cdef int _reach(self, int parent, int box, int square, int player) noexcept nogil
    cdef int _find(self, long long key, int player) noexcept nogil
    cdef void _flood(self, int position, int player) noexcept nogil
    cdef bint _can_stand(self, int position, int square) noexcept nogil
    cdef void _count_trips(self) noexcept nogil
    cdef int _follow(self, int start, int box, int known) noexcept nogil
    cdef int _box_on(self, int position, int square) noexcept nogil
    cdef int _parked(self, int position) noexcept nogil
    @cython.locals(box=int, end=int)
    cpdef run(self, list distances, list goals, list ends)
    @cython.locals(is_roomy=bint)
    cpdef int best(self, int most_points, int most_parked, int square_worth, int least_reach)
    @cython.locals(square=int)
    cpdef int position_of(self, list boxes, int player)
    cpdef tuple needs(self, int position)
    cpdef list boxes_of(self, int position)
    cpdef list region_of(self, int position)
    @cython.locals(square=int, way=int)
    cpdef list solution_of(self, int position)
