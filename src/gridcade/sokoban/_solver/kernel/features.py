"""Lists a position's moves, each taking one box any distance, and scores where they lead."""

import cython

from gridcade.sokoban._solver.kernel.explorer import Explorer
from gridcade.sokoban._solver.kernel.guide import Guide
from gridcade.sokoban._solver.kernel.hotspots import Hotspots
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.routes import Routes


class Features:
    """A score is one number, and less is better. From the top, its fields are:

    the guide's major (8 bits) and minor (11), the free regions (7), the closed loops (6), the pairs
    of boxes that block each other (8), and a tie-break (10).
    """

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer, guide: Guide, hotspots: Hotspots, seed: int) -> None:
        self.explorer, self.guide, self.hotspots = explorer, guide, hotspots
        self.floor = floor = explorer.floor
        self.position, self.routes = Position(floor), Routes(floor, explorer.course.pulls)
        most = min(2 * floor.size * floor.box_count, 4 * floor.size + 30_000) + 5 * floor.box_count
        self.moves, self.scores = floor.budget.longs(most), floor.budget.longs(most)
        self.count = self._regions = self._loops = 0
        self.score, self._seed = 0, 7 * seed % 59

    def list_moves(self, node: int) -> int:
        """Sets `score` for the node, and `moves` and `scores` for its `count` moves."""
        self.explorer.tree.load(node, self.position)
        self.position.flood()
        self.explorer.frozen.is_dead(self.position)
        self.explorer.supply.look(self.explorer.frozen)
        for square in range(1, self.floor.size):
            self.routes.allowed[square] = self.explorer.supply.is_live(square)
        self.routes.barriers.survey(self.position)
        self._regions = self.position.count_regions()
        self._loops = self.routes.barriers.closed_loops
        self.explorer.corrals.narrow(self.position)
        self.guide.look(self.position)
        self.hotspots.look(self.position)
        self.score = self._pack(self._regions, self._loops, self.hotspots.count)
        self.count = 0
        for i in range(self.explorer.corrals.count):
            box = self.explorer.corrals.boxes[i]
            for way in range(4 * box, 4 * box + 4):
                is_clear = (
                    self.position.seen[self.explorer.course.needed[way]] <= self.position.stamp
                )
                if is_clear and self.position.seen[self.floor.step[way]] == self.position.stamp:
                    self._list_routes(node, box)
                    break
        return self.floor.budget.spend(
            3 * self.floor.size + 20 * self.position.count + 6 * self.count
        )

    def _list_routes(self, node: int, box: int) -> int:
        self.routes.from_position(self.position, box)
        self.guide.lift(box)
        regions, loops = self._regions - self.routes.pieces[0], self._loops - self.routes.joins[0]
        # On a huge level only the nearest moves fit. Single pushes always do, so none is lost.
        room = len(self.moves) - 5 * self.floor.box_count - self.count
        exit_route = 0
        for i in range(1, self.routes.count):
            square, side, pushes = self.routes.square[i], self.routes.side[i], self.routes.pushes[i]
            exit_route = i if self.guide.sinks[square] > 0 else exit_route
            if pushes > 1 and i >= room:
                continue
            self.guide.put(square, self.floor.step[4 * square + side], pushes)
            self._add(
                self.explorer.tree.move(node, box, square, side),
                regions + self.routes.pieces[i],
                loops + self.routes.joins[i],
                self.hotspots.after(box, square),
            )
        if exit_route:
            ghost, side = (
                self.floor.size + self.routes.square[exit_route],
                self.routes.side[exit_route],
            )
            self.guide.put(ghost, 0, self.routes.pushes[exit_route])
            move = self.explorer.tree.move(node, box, ghost, side)
            self._add(move, regions + 1, loops, self.hotspots.after(box, ghost))
        return 0

    def _add(self, move: int, regions: int, loops: int, blocked: int) -> None:
        luck = self.floor.keys[move >> 18 & 0xFFFF] ^ self.floor.keys[move >> 2 & 0xFFFF]
        tie = max(0, min(self.guide.tie + (luck >> self._seed & 15), 1023))
        self.moves[self.count] = move
        self.scores[self.count] = self._pack(regions, loops, blocked) | tie
        self.count += 1

    def _pack(self, regions: int, loops: int, blocked: int) -> int:
        score = min(self.guide.major, 255)
        score = score << 11 | min(self.guide.minor, 2047)
        score = (score << 7 | min(regions, 127)) << 6 | min(loops, 63)
        return (score << 8 | min(blocked, 255)) << 10
