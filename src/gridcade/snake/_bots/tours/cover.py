"""Builds a cycle cover and merges its loops, to find a tour (Hamiltonian cycle) for a bot.

A cycle cover is a set of separate loops that together visit every cell once.
"""

from collections.abc import Collection, Iterator
from itertools import combinations, pairwise, product

from gridcade._core.rng import Rng
from gridcade.snake._bots.tours.graph import Graph

# A cell on an augmenting path (a "trail"), and whether the next step adds a link or removes one.
_Stop = tuple[int, bool]


class Cover:
    """A cycle cover being built. Once each cell links to two neighbours, they form loops."""

    def __init__(self, graph: Graph, work_left: int) -> None:
        self._graph = graph
        self._links: Graph = {cell: [] for cell in graph}
        self.work_left = work_left  # In cells looked at.
        self.is_impossible = False

    def lay(self) -> bool:
        """Give every cell its two links, and say whether that worked."""
        links = self._links
        # Start with 2x2 loops: they fill most fields, and give a tour with many shortcuts.
        for cell in self._graph:
            if not links[cell] and (square := next(self._bare_squares(cell), None)):
                self._flip([*square, cell])
        for cell in self._graph:
            while len(links[cell]) < 2:
                if self.work_left < 0 or not self._mend(cell):
                    return False
        return True

    def loops(self) -> list[list[int]]:
        self.work_left -= len(self._links)
        loops, seen = [], set[int]()
        for start, (cell, _) in self._links.items():
            if start not in seen:
                loop = [start]
                while cell != start:
                    one, other = self._links[cell]
                    loop.append(cell)
                    cell = other if one == loop[-2] else one
                loops.append(loop)
                seen.update(loop)
        return loops

    def merge(self) -> list[list[int]]:
        """Join loops wherever two run side by side, and return those that are left."""
        graph, links, loops = self._graph, self._links, self.loops()
        loop_of = {cell: loop for loop in loops for cell in loop}
        # Every such place touches a loop other than the longest.
        for a in [cell for loop in sorted(loops, key=len)[:-1] for cell in loop]:
            self.work_left -= 1
            for d in graph[a]:
                if loop_of[a] is loop_of[d]:
                    continue
                for b, c in product(links[a], links[d]):
                    if c in graph[b]:
                        self._flip([a, b, c, d, a])
                        small, large = sorted((loop_of[a], loop_of[d]), key=len)
                        large += small
                        loop_of.update(dict.fromkeys(small, large))
                        break
        return self.loops()

    def shake(self, loop: list[int], rng: Rng) -> None:
        """Link `loop` to a random cell outside it, and relink others so that each still has two."""
        inside, links = set(loop), self._links
        a, b = rng.choice([(a, b) for a in loop for b in self._graph[a] if b not in inside])
        trail = [rng.choice(links[a]), a, b, rng.choice(links[b])]
        self._flip(trail)
        if not self._mend(trail[0], kept=(a, b)):
            self._flip(trail)

    def _bare_squares(self, a: int) -> Iterator[list[int]]:
        """Yields each square of four unlinked cells that starts at `a`."""
        graph, links = self._graph, self._links
        for b, d in combinations([near for near in graph[a] if not links[near]], 2):
            yield from ([a, b, c, d] for c in graph[b] if c != a and c in graph[d] and not links[c])

    def _flip(self, trail: list[int]) -> None:
        """Toggles each link along `trail`, as along an augmenting path in a matching."""
        for step in pairwise(trail):
            for cell, near in (step, step[::-1]):
                if near in self._links[cell]:
                    self._links[cell].remove(near)
                else:
                    self._links[cell].append(near)

    def _mend(self, start: int, kept: Collection[int] = ()) -> bool:
        """Give `start` one more link, without breaking the one between the two `kept` cells.

        It searches breadth first for an augmenting path: one that adds and removes links in turn,
        and ends at a cell that lacks a link. Each cell on the way gains one link and loses one.
        """
        links, queue = self._links, [(start, True)]
        before: dict[_Stop, _Stop | None] = {queue[0]: None}
        has_tried_all = True
        for stop in queue:
            self.work_left -= 1
            cell, makes = stop
            for near in self._graph[cell]:
                onward = (near, not makes)
                is_linked = near in links[cell]
                if onward in before or is_linked == makes or (cell in kept and near in kept):
                    continue
                # If the graph is not bipartite, a trail could use an edge twice. Skip that.
                if before.get((cell, not makes)) == (near, makes):
                    trail = _trail_to(stop, before)
                    self.work_left -= len(trail) // 4
                    if (cell, near) in pairwise(trail):
                        has_tried_all = False
                        continue
                before[onward] = stop
                if makes and len(links[near]) < (1 if near == start else 2):
                    self._flip(_trail_to(onward, before))
                    return True
                queue.append(onward)
        self.is_impossible = has_tried_all and not kept
        return False


def _trail_to(end: _Stop, before: dict[_Stop, _Stop | None]) -> list[int]:
    """The trail that the search found, from `end` back to its start."""
    trail = [end]
    while stop := before[trail[-1]]:
        trail.append(stop)
    return [cell for cell, _ in trail]
