cdef long long MOST_WEIGHT, ABOVE_ANY_SCORE

cdef long long pack_score(
    long long major, long long minor, long long regions, long long loops, long long blocked, long long tie
) noexcept nogil
cdef int major_of(long long score) noexcept nogil
cdef int minor_of(long long score) noexcept nogil
cdef int regions_of(long long score) noexcept nogil
cdef long long with_weight(long long score, long long weight) noexcept nogil
cdef long long weight_of(long long priority) noexcept nogil
cdef list advised_fields()
