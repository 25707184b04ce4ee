cimport cython
from gridcade.sokoban._solver.board.position cimport (
    Floor, Position, box_of_push, pack_move, side_of_push
)

cdef int[::1] _TOGETHER

cdef int _bit(int number, bint is_set) noexcept nogil
@cython.locals(alike=int)
cdef int _pack_alike(int a, int b, int c, int d) noexcept nogil
cdef int _sides_joined_to(int together, int side) noexcept nogil
cdef int _groups_of(int together) noexcept nogil

cdef int _PARENT, _END, _LOW, _NAME, _BRANCH, _NEXT, _FIELDS

@cython.final
cdef class Barriers:
    cdef Floor floor
    cdef int closed_loops, pieces, joins, _count, _lifted, _lifted_group
    cdef int[::1] group, _first_link, _links, _order, _fields, _place

    cdef void survey(self, Position position) noexcept nogil
    cdef void lift(self, int box) noexcept nogil
    @cython.locals(pieces=int, walls=int)
    cdef int sides(self, int square, int side) noexcept nogil
    cdef int _corner(self, int square, int corner) noexcept nogil
    cdef void _link_up(self, Position position) noexcept nogil
    cdef int _link(self, int member, int other, int free) noexcept nogil
    cdef void _walk_from(self, int root) noexcept nogil
    cdef int _visit(self, int member, int root, int parent) noexcept nogil
    cdef void _rename_branches(self, int box, int name) noexcept nogil


cdef int _ALL_SIDES

cdef int _with_side(int sides, int side) noexcept nogil
cdef bint _has_side(int sides, int side) noexcept nogil

@cython.final
cdef class Routes:
    cdef Floor floor
    cdef Barriers barriers
    cdef bint pulls
    cdef int count
    cdef int[::1] allowed, square, side, pushes, previous, pieces, joins, sides, _done

    @cython.locals(sides=int)
    cdef int from_position(self, Position position, int box) except -1 nogil
    cdef void clear(self) noexcept nogil
    cdef void start_on_any_side(self, int square) noexcept nogil
    cdef void start(self, int square, int sides) noexcept nogil
    cdef int spread(self) except -1 nogil


@cython.final
cdef class SearchDirection:
    cdef readonly Floor floor
    cdef readonly bint pulls
    cdef readonly int far
    cdef readonly int[::1] targets, origins, is_target, distance, nearest
    cdef int[::1] end, needed
    cdef Routes back

    cdef long long move_of(self, int node, int push) noexcept nogil
    cdef int count_off_target(self, Position position) noexcept nogil
    cdef bint is_solved(self, Position position) noexcept nogil
    cdef bint lets_player_end(self, Position position) noexcept nogil
    cdef int _measure(self) except -1 nogil


@cython.final
cdef class PushFinder:
    cdef SearchDirection direction
    cdef Floor floor
    cdef int hole, _count, _size
    cdef long long _stamp
    cdef int[::1] pushes, _members
    cdef long long[::1] _in

    cdef int find_all(self, Position position) noexcept nogil
    cdef int find_useful(self, Position position) noexcept nogil
    cdef bint can_move(self, Position position, int box) noexcept nogil
    @cython.locals(is_reached=bint)
    cdef bint _is_open(self, Position position, int push) noexcept nogil
    cdef void _add_pushes_of(self, Position position, int box) noexcept nogil
    @cython.locals(pushes=int, unsolved=int, is_box=bint)
    cdef int _pushes_into(self, Position position, int square) noexcept nogil
    cdef void _take(self, int square) noexcept nogil
