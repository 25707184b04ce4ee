cimport cython

from gridcade.snake._engine.body cimport Body

cdef int BATTLESNAKE_ENERGY, GROUND, BODY, FOOD, OBSTACLE, CRATE, EXIT
cdef tuple _WAYS, _SETS_OF_WAYS, COLOURS

@cython.locals(index=Py_ssize_t)
cdef Py_ssize_t _index_of(direction) except? -1

# None of these refers back to what holds it, so the collector of cycles need not track them.
@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class Field:
    cdef readonly Py_ssize_t width, height, wall
    cdef readonly bint wraps
    cdef readonly bytearray grid
    cdef readonly tuple points, exits
    cdef public bytes hazards
    cdef public list leaving

    @cython.locals(twin=Field)
    cpdef Field copy(self)
    cpdef cell(self, point)
    @cython.locals(tail=Py_ssize_t)
    cdef bint _is_being_left(self, Py_ssize_t cell) except -1
    cpdef Py_ssize_t hazards_on(self, Py_ssize_t cell) except -1

@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class Snake:
    cdef public Py_ssize_t number, health, _head
    cdef public bint waiting, on_field, _may_reverse, _may_turn_into_body
    cdef public object colour, heading, score, eaten, lives, death, _fed_at, _returns_at, _rules
    cdef public object energy
    cdef public tuple _turns
    cdef public Field _field
    cdef public Body _body

    @cython.locals(twin=Snake)
    cdef Snake _copy(self, Field field)
    cpdef bint _is_playing(self) except -1
    cpdef list _cells(self)
    @cython.locals(will_leave=bint)
    cpdef _note_tail(self)
    @cython.locals(hazards=Py_ssize_t)
    cdef Py_ssize_t _energy_on(self, Py_ssize_t cell, Py_ssize_t energy) except -1
    @cython.locals(is_open=bint, what=int, energy=Py_ssize_t)
    cdef inline bint _is_safe(self, Py_ssize_t cell) except -1
    cdef _grow_into(self, Py_ssize_t cell)
    cdef Py_ssize_t _move_into(self, Py_ssize_t cell) except? -1
    @cython.locals(ahead=tuple)
    cdef _cell_towards(self, direction)
    cpdef bint _may_turn(self, direction) except -1
    cpdef bint _may_enter(self, Py_ssize_t cell) except -1
    @cython.locals(index=Py_ssize_t, bits=Py_ssize_t, is_back=bint, ahead=tuple)
    cpdef tuple _safe_turns(self)

@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class SnakeView:
    cdef readonly object number, heading, head, health, score, alive, eaten, waiting, lives, on_field
    cdef readonly object energy
    cdef readonly Snake _snake
    cdef readonly list _body
    cdef tuple _cells

@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class Position:
    cdef public Py_ssize_t steps, calm_until, foods_wanted, meals, bonus_moves_left
    cdef public object rules, outcome, last_to_die, arena, starts, extras, skin
    cdef public object food_places, food_choices, bonus_cell
    cdef public tuple snakes, foods
    cdef public Field field

    @cython.locals(snake=Snake, twin=Position)
    cpdef Position copy(self)
    @cython.locals(snake=Snake)
    cpdef tuple safe_turns(self, Py_ssize_t number)
