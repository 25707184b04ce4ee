cimport cython
from gridcade.envs._vector.kernel.batch cimport Batch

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
    cdef void move(self, Py_ssize_t game, int way) noexcept
    cdef bint is_useful(self, Py_ssize_t game, int way) noexcept
    cdef inline bint _may_turn(self, Py_ssize_t game, int way) noexcept
    cdef inline bint _may_enter(self, Py_ssize_t game, int cell) noexcept
    cdef inline void _grow_into(self, Py_ssize_t game, int cell) noexcept
    cdef inline void _move_into(self, Py_ssize_t game, int cell) noexcept
    cdef inline bint _eat(self, Py_ssize_t game, int cell) noexcept
    cdef inline void _end(self, Py_ssize_t game, bint is_won) noexcept
    cdef inline void _restock(self, Py_ssize_t game, bint is_bonus_due) noexcept
    cdef inline int _place(self, Py_ssize_t game) noexcept
    @cython.locals(count=int)
    cdef inline int _count_free(self, Py_ssize_t grid, Py_ssize_t choice) noexcept
    cdef inline int _nth_free(self, Py_ssize_t grid, Py_ssize_t choice, int n) noexcept
    @cython.locals(z=cython.ulonglong)
    cdef inline int _below(self, Py_ssize_t game, unsigned long long bound) noexcept
