"""Counts a solution's trips without those that it could do without."""

from __future__ import annotations

import cython

from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.routes import Routes

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import box_of_push

# The squares that a box starts and ends on, and the one that the player is left on.
Trip = tuple[int, int, int]


class Merger:
    """A search often moves a box aside for nothing, which would make a level look harder."""

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self._position, self._routes = Position(floor), Routes(floor, False)

    def trips_of(self, pushes: list[int]) -> list[Trip]:
        """The pushes are packed as the solver packs them."""
        trips: list[Trip] = []
        for push in pushes:
            box = box_of_push(push)
            start = trips.pop()[0] if trips and trips[len(trips) - 1][1] == box else box
            trips.append((start, self.floor.across[push], box))
        return trips

    def merged(self, trips: list[Trip]) -> list[Trip]:
        """Makes one trip of a box's two, wherever the solution still works."""
        before = 0
        while len(trips) != before:
            before = len(trips)
            for first in range(before - 2, -1, -1):
                trips = self._merged_at(trips, first) or trips
        return trips

    def _merged_at(self, trips: list[Trip], first: int) -> list[Trip]:
        """With that trip and the box's next as one, made late or else early; or empty."""
        start, stop, _ = trips[first]
        for second in range(first + 1, len(trips)):
            if trips[second][0] == stop:
                _, end, player = trips[second]
                whole = [(start, end, player)] if start != end else []
                done, between, after = trips[:first], trips[first + 1 : second], trips[second + 1 :]
                late = self._played(done, between + whole + after)
                return late or self._played(done, whole + between + after)
        return []

    def _played(self, done: list[Trip], rest: list[Trip]) -> list[Trip]:
        """All the trips, if the rest can be made after those that are known to work; or empty."""
        self._position.set_up(self.floor.boxes, self.floor.player)
        for start, end, player in done:
            self._position.move(start, end)
            self._position.player = player
        played = list(done)
        for start, end, player in rest:
            if not self._play(start, end, player):
                return []
            played.append((start, end, self._position.player))
        return played

    def _play(self, start: int, end: int, player: int) -> int:
        """Whether the box can be taken there. It leaves `player` in reach, if any way does."""
        position, routes = self._position, self._routes
        if not position.box_at[start] or (position.box_at[end] and end != start):
            return False
        position.flood()
        routes.barriers.survey(position)
        routes.from_position(position, start)
        self.floor.budget.spend(position.reach + 10 * position.count)
        position.move(start, end)
        found = 0
        for i in range(1, routes.count):
            if routes.square[i] == end:
                found = position.player = self.floor.step[4 * end + routes.side[i]]
                position.flood()
                if position.seen[player] == position.stamp:
                    break
        return found != 0
