cimport cython

from gridcade.snake._engine.position cimport Position, SnakeView

cdef object look_ahead

cdef class Sight:
    cdef readonly Position _position
    cdef readonly object _phases, _number
    cdef readonly tuple _snakes
    cdef public object safe_turns

    @cython.locals(kind=type, later=Sight)
    cdef _after(self, tuple turns)
