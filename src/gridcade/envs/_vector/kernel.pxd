cimport cython

cdef class Batch:
    cdef Py_ssize_t size, _games, _row
    cdef long long _most_steps
    cdef object _refill
    cdef unsigned char[::1] cells, terminated, truncated, _restarted
    cdef long long[::1] steps, _draws, _draws_left
    cdef double[::1] rewards

    cpdef Py_ssize_t first_bad(self, const long long[::1] actions)
    cpdef step(self, const long long[::1] actions)
    cpdef restart(self, const unsigned char[::1] chosen, long long draw)
    cpdef write_masks(self, unsigned char[::1] masks)
    cdef int lay_grid(self, Py_ssize_t game, unsigned char[::1] grids, Py_ssize_t number) except -1
    cdef start(self, Py_ssize_t game, long long draw)
    cdef move(self, Py_ssize_t game, int way)
    cdef bint is_useful(self, Py_ssize_t game, int way) except? -2
    cdef inline _restart(self, Py_ssize_t game, long long draw)
    cdef inline long long _draw(self, Py_ssize_t game) except *

cpdef spread(const unsigned char[::1] cells, const unsigned char[::1] plane_of_code, float[::1] planes, Py_ssize_t size)

cdef int _GROUND, _BODY, _FOOD, _HEAD, _TAIL
cdef unsigned long long _GAMMA, _FIRST_MIXER, _SECOND_MIXER, _64_BITS, _32_BITS

cdef class SnakeBatch(Batch):
    cdef inline double _step_reward, _food_reward, _bonus_reward, _crash_reward, _win_reward, _loss_reward
    cdef inline bint _starts_waiting, _may_reverse, _may_turn_into_body, _is_tail_safe
    cdef inline int _start_length, _food_count, _food_to_win, _food_points, _most_hungry_steps
    cdef inline int _bonus_points, _bonus_every, _bonus_moves
    cdef object _find_start
    cdef unsigned char[::1] _field, _barred, _waiting, _won
    cdef unsigned short[::1] _start_bodies, _bodies
    cdef int[::1] _exits, _start_headings, _first_foods, _fronts, _heads, _foods, _eaten, _bonuses
    cdef long long[::1] _fed_at, _bonus_ends, _scores, _lengths, _headings
    cdef unsigned long long[::1] _randoms

    cdef start(self, Py_ssize_t game, long long draw)
    @cython.locals(is_bonus_due=cython.bint)
    cdef move(self, Py_ssize_t game, int way)
    cdef bint is_useful(self, Py_ssize_t game, int way) except? -2
    cdef inline bint _may_turn(self, Py_ssize_t game, int way) except? -2
    cdef inline bint _may_enter(self, Py_ssize_t game, int cell) except? -2
    cdef inline int _grow_into(self, Py_ssize_t game, int cell) except -1
    cdef inline int _move_into(self, Py_ssize_t game, int cell) except -1
    cdef inline bint _eat(self, Py_ssize_t game, int cell) except? -2
    cdef inline int _end(self, Py_ssize_t game, bint is_won) except -1
    cdef inline int _restock(self, Py_ssize_t game, bint is_bonus_due) except -1
    cdef inline int _place(self, Py_ssize_t game) except? -2
    @cython.locals(count=int)
    cdef inline int _count_free(self, Py_ssize_t grid, Py_ssize_t choice) except? -2
    cdef inline int _nth_free(self, Py_ssize_t grid, Py_ssize_t choice, int n) except? -2
    @cython.locals(z=cython.ulonglong)
    cdef inline int _below(self, Py_ssize_t game, unsigned long long bound) except? -2

cdef int _GOAL, _BOX, _PLAYER, _WALL, _REACHED

cdef class SokobanBatch(Batch):
    cdef long long _max_steps
    cdef inline double _step_reward, _goal_reward, _win_reward
    cdef unsigned char[::1] _start_cells
    cdef int[::1] _exits, _start_players, _start_astray, _players, _astray
    cdef long long[::1] _levels

    cdef start(self, Py_ssize_t game, long long draw)
    cdef move(self, Py_ssize_t game, int way)
    cdef bint is_useful(self, Py_ssize_t game, int way) except? -2
    @cython.locals(gain=int)
    cdef inline double _push(self, Py_ssize_t game, Py_ssize_t box, Py_ssize_t beyond) except? -2

@cython.locals(cell=int)
cpdef wall_off(unsigned char[::1] cells, int width, int player)
cdef _reach(unsigned char[::1] cells, int cell, list stack)
