"""The free cells as a graph, and quick proofs that it has no tour (Hamiltonian cycle)."""

from collections.abc import Collection, Sequence
from enum import Enum, auto

from gridcade.snake._engine.position import Field

# Each cell's neighbours. Every step can be made both ways, through a portal too.
Graph = dict[int, list[int]]


class NoTour(Enum):
    """Why a field has no tour. All the reasons but the last are proofs."""

    DEAD_END = auto()
    UNEVEN_COLOURS = auto()
    CUT_CELL = auto()
    NARROW_PLACES = auto()
    NOT_FOUND = auto()


def graph_of(field: Field, cells: Collection[int]) -> Graph:
    return {
        cell: sorted({way[cell] for way in field.exits if way[cell] in cells} - {cell})
        for cell in sorted(cells)
    }


def keep_only(graph: Graph, cell: int, kept: Sequence[int]) -> list[int]:
    """Disconnects `cell` from all its neighbours but those `kept`, and returns those dropped."""
    parted = [near for near in graph[cell] if near not in kept]
    graph[cell] = [near for near in graph[cell] if near in kept]
    for near in parted:
        graph[near] = [other for other in graph[near] if other != cell]
    return parted


def without_useless_steps(graph: Graph) -> Graph:
    """The graph without the edges that no tour can use.

    A cell with two neighbours needs both, so a cell between two such can use no other edge.
    """
    graph, unchecked = dict(graph), list(graph)
    while unchecked:
        cell = unchecked.pop()
        needy = [near for near in graph[cell] if len(graph[near]) == 2]
        if len(needy) >= 2 and len(graph[cell]) > 2:
            for changed in (cell, *keep_only(graph, cell, needy[:2])):
                unchecked += graph[changed]
    return graph


def has_dead_end(graph: Graph) -> bool:
    return any(len(neighbours) < 2 for neighbours in graph.values())


def colour_surplus(graph: Graph) -> tuple[int, list[int]]:
    """How many more cells one colour of a chessboard has than the other, and that colour's cells.

    A tour changes colour at every step, so it has as many of each. Portals, or an odd side that
    wraps, may join two cells of one colour. Then colours prove nothing, and the surplus is 0.
    """
    queue = [next(iter(graph))]
    is_black = {queue[0]: True}
    for cell in queue:
        for near in graph[cell]:
            if near not in is_black:
                is_black[near] = not is_black[cell]
                queue.append(near)
            elif is_black[near] == is_black[cell]:
                return 0, []
    black = [cell for cell in queue if is_black[cell]]
    white = [cell for cell in queue if not is_black[cell]]
    return abs(len(black) - len(white)), max(black, white, key=len)


def falls_apart(graph: Graph) -> bool:
    """Whether the graph is disconnected or has a cut vertex, which a tour would pass twice.

    This is Hopcroft and Tarjan's depth-first search for cut vertices.
    """
    root = next(iter(graph))
    # For each cell: when it was found, and the earliest cell that its branch has a step to.
    found, earliest = {root: 0}, {root: 0}
    stack = [(root, iter(graph[root]))]
    while True:
        cell, neighbours = stack[-1]
        near = next(neighbours, None)
        if near in found:
            earliest[cell] = min(earliest[cell], found[near])
        elif near is not None:
            found[near] = earliest[near] = len(found)
            stack.append((near, iter(graph[near])))
        elif len(stack) <= 2:  # The root's first branch must have found everything.
            return len(found) < len(graph)
        else:
            stack.pop()
            parent = stack[-1][0]
            if earliest[cell] >= found[parent]:
                return True
            earliest[parent] = min(earliest[parent], earliest[cell])
