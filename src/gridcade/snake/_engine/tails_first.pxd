cimport cython

from gridcade.snake._engine.position cimport Field, Position, Snake

cdef int GROUND, BODY, FOOD
cdef object Ate, Moved

@cython.locals(snake=Snake, field=Field, cell=Py_ssize_t, tail=Py_ssize_t, meals=list)
@cython.locals(energy=Py_ssize_t, its_cell=Py_ssize_t, movers=Py_ssize_t)
@cython.locals(may_die=bint, frees_a_cell=bint)
cpdef bint move_all(Position position, list moves, list events, bint is_real) except -1
@cython.locals(snake=Snake, field=Field, cell=Py_ssize_t)
cdef _eliminate(Position position, list moves, list events)
@cython.locals(snake=Snake)
cdef Snake _owner(Position position, Py_ssize_t cell)
cdef _crash(Position position, Snake snake, at, crash, list events)
cdef _take_off(Position position, Snake snake, list events)
cdef _eat(Position position, Snake snake, Py_ssize_t cell, list events)
