cdef long long pack_move(long long node, long long box, long long end, int side) noexcept nogil
cdef int node_of(long long move) noexcept nogil
cdef int box_of(long long move) noexcept nogil
cdef int end_of(long long move) noexcept nogil
cdef int side_of(long long move) noexcept nogil

cdef long long pack_note(int node, int queued) noexcept nogil
cdef bint is_note(long long move) noexcept nogil
cdef int queued_of(long long note) noexcept nogil

cdef int pack_push(int box, int side) noexcept nogil
cdef int box_of_push(int push) noexcept nogil
cdef int side_of_push(int push) noexcept nogil
