cimport cython

cdef tuple _WAYS
cdef object _new, _set

@cython.locals(
    old_grid=bytearray, grid=bytearray, exits=tuple, snakes=tuple, values=dict, number=int, cell=int
)
cpdef object after_plain_moves(view, tuple turns)
@cython.locals(grid=bytearray, exits=tuple, index=int, head=int, cell=int)
cpdef tuple safe_turns(snake, field, rules)
cdef bint _is_its_open_tail(snake, int cell, rules) except -1
cdef bint _is_a_plain_meal(view, snake, int cell) except -1
@cython.locals(values=dict)
cdef object _moved(snake, way, int cell)
