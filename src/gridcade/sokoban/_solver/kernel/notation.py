"""Turns the moves of a search into single pushes, and those into LURD."""

import cython

from gridcade.sokoban._solver.kernel.floor import Floor
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.routes import Routes
from gridcade.sokoban._solver.kernel.tree import Tree

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import box_of_push, pack_push, side_of_push

# A step's letter by the side that it goes to, and a push's by the side that the player is on.
_WALKS, _PUSHES = b"urdl", b"DLUR"


class Notation:
    """The module `moves` says how a push is packed."""

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self._position, self._routes = Position(floor), Routes(floor, False)

    def pushes(self, tree: Tree) -> list[int]:
        """The solution through the tree's meeting."""
        return self.pushes_across(tree, tree)

    @cython.annotation_typing(True)
    def pushes_across(self, pushed: Tree, pulled: Tree) -> list[int]:
        moves = []
        for _, start, end, side in reversed(pushed.trail(pushed.last_push)):
            moves.append((start, end, self.floor.step[4 * end + side]))
        for node, start, end, _ in pulled.trail(pulled.last_pull):
            moves.append((end, start, pulled.player(node)))
        self._position.set_up(self.floor.boxes, self.floor.player)
        pushes: list[int] = []
        for start, end, player in moves:
            pushes += self._route(start, end, player)
        return pushes

    def lurd(self, pushes: list[int]) -> str:
        """With the shortest walks between the pushes. It ends as soon as the level is won."""
        position, letters = self._position, bytearray()
        position.set_up(self.floor.goals, 0)
        solved = position.boxes_key
        position.set_up(self.floor.boxes, self.floor.player)
        for push in pushes:
            here, goal = position.player, self.floor.step[push]
            if here != goal:
                position.player = goal
                position.flood()
                position.measure_walks()
                self.floor.budget.spend(2 * position.reach)
            while here != goal:
                side = 0
                while not self._leads_on(here, self.floor.step[4 * here + side]):
                    side += 1
                letters.append(_WALKS[side])
                here = self.floor.step[4 * here + side]
            letters.append(_PUSHES[side_of_push(push)])
            position.move(box_of_push(push), self.floor.across[push])
            position.player = box_of_push(push)
            if position.boxes_key == solved:
                break
        return letters.decode()

    def read(self, lurd: str) -> list[int]:
        """The pushes of moves that are known to be legal, with their capitals right."""
        here, pushes = self.floor.player, []
        for letter in lurd:
            here = self.floor.step[4 * here + _WALKS.index(letter.lower().encode())]
            if letter.isupper():
                pushes.append(pack_push(here, _PUSHES.index(letter.encode())))
        return pushes

    def _leads_on(self, here: int, near: int) -> bool:
        position = self._position
        return position.seen[near] == position.stamp and position.walk[near] < position.walk[here]

    def _route(self, start: int, end: int, player: int) -> list[int]:
        """Takes a box to `end` by the fewest pushes that leave the player in reach of `player`."""
        position, routes = self._position, self._routes
        position.flood()
        routes.barriers.survey(position)
        routes.from_position(position, start)
        position.move(start, end)
        position.player = player
        position.flood()
        i = 1
        while (
            routes.square[i] != end
            or position.seen[self.floor.step[4 * end + routes.side[i]]] != position.stamp
        ):
            i += 1
        pushes = []
        while i:
            pushes.append(pack_push(routes.square[routes.previous[i]], routes.side[i]))
            i = routes.previous[i]
        return pushes[::-1]
