cimport cython

from gridcade.snake._engine.position cimport Position, Snake

cdef int GROUND, FOOD, OBSTACLE, CRATE
cdef object Direction, Ate, Moved, move_all
cdef set _NEW_OBSTACLES

@cython.locals(snake=Snake, is_a_change=bint)
cpdef list steer(Position position, tuple turns)
@cython.locals(snake=Snake, is_moving=bint)
cpdef record(Position position, bytearray letters)
@cython.locals(snake=Snake, cell=Py_ssize_t, is_eventful=bint)
cdef bint _move_all(Position position, phases, list moves, list events, bint is_real) except -1
@cython.locals(snake=Snake, is_eventful=bint)
cpdef list play(Position position, phases, list moves, rng)
cpdef Position look_ahead(Position position, phases, Py_ssize_t me, tuple turns)
@cython.locals(snake=Snake)
cdef dict _judge(Position position, phases, list moves, list events)
cdef _meet(Position position, Snake snake, Py_ssize_t cell, crash, list events, bint is_real)
cdef _hit(Position position, Snake snake, Py_ssize_t cell, crash, list events)
cdef _eat(Position position, Snake snake, Py_ssize_t cell, list events)
@cython.locals(snake=Snake)
cdef _settle(Position position, phases, list events)
@cython.locals(snake=Snake, playing=Py_ssize_t)
cdef _outcome(Position position, tuple endings)
@cython.locals(is_full=bint)
cdef _restock(Position position, phases, list events, rng, bint is_eventful)
cdef bint _is_full(Position position) except -1
