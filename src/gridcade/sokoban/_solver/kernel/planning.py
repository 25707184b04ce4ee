"""Where boxes may leave the board in the search for a plan, and the plan that it gives."""

import cython

from gridcade.sokoban._solver.kernel.course import Course
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.tree import Tree

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import box_of, end_of, node_of

Stages = list[tuple[list[int], int]]


def own_sinks(course: Course) -> dict[int, int]:
    """Each box comes from a square where one really starts."""
    return {square: 1 for square in course.origins if not course.is_target[square]}


def basin_sink(course: Course, seed: int) -> dict[int, int]:
    """All boxes come through one square, which the most can get to once the targets are full."""
    floor, routes = course.floor, course.back
    position = Position(floor)
    position.set_up(course.targets, 0)
    routes.barriers.survey(position)
    sinks, ranks = own_sinks(course), []
    for sink in sinks:
        routes.clear()
        routes.start_on_any_side(sink)
        routes.spread()
        basin = set()
        for i in range(routes.count):
            basin.add(routes.square[i])
        # Twelve random bits, which the seed chooses from the square's key.
        tie = floor.keys[sink] >> seed % 48 & 0xFFF
        ranks.append((len(basin.intersection(sinks)), tie, sink))
    return {max(ranks)[2]: floor.box_count} if ranks else {}


def stages(tree: Tree, node: int) -> Stages:
    """The boxes and the player from a node back to the root, skipping a box's stops on its way."""
    position, found = Position(tree.floor), []
    stop = -1
    while node:
        tree.load(node, position)
        move = tree.moves[node]
        if end_of(move) != stop:
            boxes = [position.boxes[i] for i in range(position.count)]
            found.append((boxes, position.player))
        node, stop = node_of(move), box_of(move)
    return found
