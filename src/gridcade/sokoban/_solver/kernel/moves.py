"""How a move, a note and a push are each packed into one number.

A move takes one box any distance. From the top, its fields are:

    node  29 bits  the node of the tree that it is made from
    box   16 bits  the square that the box starts on
    end   16 bits  the square that the box ends on
    side   2 bits  the side of the box that the player is left on

A note is a move of no box. It tells a search to come back to a node, and has in place of `end` and
`side` how many of the node's moves are queued already.

A push is `4 * box + side`, for the side that the player is on, so it can index `Floor.step`.
"""


def pack_move(node: int, box: int, end: int, side: int) -> int:
    return node << 34 | box << 18 | end << 2 | side


def node_of(move: int) -> int:
    return move >> 34


def box_of(move: int) -> int:
    return move >> 18 & 0xFFFF


def end_of(move: int) -> int:
    return move >> 2 & 0xFFFF


def side_of(move: int) -> int:
    return move & 3


def pack_note(node: int, queued: int) -> int:
    return pack_move(node, 0, 0, 0) | queued


def is_note(move: int) -> bool:
    return box_of(move) == 0


def queued_of(note: int) -> int:
    return note & 0x3FFFF


def pack_push(box: int, side: int) -> int:
    return 4 * box + side


def box_of_push(push: int) -> int:
    return push >> 2


def side_of_push(push: int) -> int:
    return push & 3
