cimport cython
from gridcade.envs._vector.kernel.batch cimport Batch

cdef int _GOAL, _BOX, _PLAYER, _WALL, _REACHED

cdef class SokobanBatch(Batch):
    cdef long long _max_steps
    cdef inline double _step_reward, _goal_reward, _win_reward
    cdef unsigned char[::1] _start_cells
    cdef int[::1] _exits, _start_players, _start_astray, _players, _astray
    cdef long long[::1] _levels

    cdef start(self, Py_ssize_t game, long long draw)
    cdef void move(self, Py_ssize_t game, int way) noexcept
    cdef bint is_useful(self, Py_ssize_t game, int way) noexcept
    @cython.locals(gain=int)
    cdef inline double _push(self, Py_ssize_t game, Py_ssize_t box, Py_ssize_t beyond) noexcept

@cython.locals(cell=int)
cpdef wall_off(unsigned char[::1] cells, int width, int player)
cdef _reach(unsigned char[::1] cells, int cell, list stack)
