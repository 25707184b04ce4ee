cimport cython
from gridcade.sokoban._solver.kernel.course cimport Course
from gridcade.sokoban._solver.kernel.floor cimport Floor
from gridcade.sokoban._solver.kernel.moves cimport box_of_push
from gridcade.sokoban._solver.kernel.position cimport Position

@cython.locals(floor=Floor, square=int, way=int, part="int[::1]")
cpdef list parts_of(Course course)
cdef int _root(int[::1] part, int square) noexcept
@cython.locals(position=Position, push=int)
cpdef list weave(Floor floor, list solutions, long long work)
@cython.locals(push=int)
cdef void _take_back(Floor floor, Position position, list pushes)
