"""Lists a position's moves, each taking one box any distance, and scores where they lead."""

import cython

from gridcade.sokoban._solver.kernel.explorer import Explorer
from gridcade.sokoban._solver.kernel.guide import Guide
from gridcade.sokoban._solver.kernel.hotspots import Hotspots
from gridcade.sokoban._solver.kernel.position import Position
from gridcade.sokoban._solver.kernel.routes import Routes

if not cython.compiled:
    from gridcade.sokoban._solver.kernel.moves import pack_move
    from gridcade.sokoban._solver.kernel.scores import pack_score


class Features:
    """The module `scores` says what a score is made of."""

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
        self.explorer.coverage.look(self.explorer.frozen)
        for square in range(1, self.floor.size):
            self.routes.allowed[square] = self.explorer.coverage.is_live(square)
        self.routes.barriers.survey(self.position)
        self._regions = self.position.count_regions()
        self._loops = self.routes.barriers.closed_loops
        self.explorer.corrals.narrow(self.position)
        self.guide.look(self.position)
        self.hotspots.look(self.position)
        self.score = self._score(self._regions, self._loops, self.hotspots.count, 0)
        self.count = 0
        for i in range(self.explorer.corrals.count):
            box = self.explorer.corrals.boxes[i]
            for side in range(4):
                if self.explorer.course.can_move(self.position, box, side):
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
        space = len(self.moves) - 5 * self.floor.box_count - self.count
        exit_route = 0
        for i in range(1, self.routes.count):
            square, side, pushes = self.routes.square[i], self.routes.side[i], self.routes.pushes[i]
            exit_route = i if self.guide.sinks[square] > 0 else exit_route
            if pushes > 1 and i >= space:
                continue
            self.guide.put(square, self.floor.step[4 * square + side], pushes)
            self._add(
                pack_move(node, box, square, side),
                self._tie(box, square),
                regions + self.routes.pieces[i],
                loops + self.routes.joins[i],
                self.hotspots.after(box, square),
            )
        if exit_route:
            off_board = self.floor.size + self.routes.square[exit_route]
            self.guide.put(off_board, 0, self.routes.pushes[exit_route])
            move = pack_move(node, box, off_board, self.routes.side[exit_route])
            self._add(
                move,
                self._tie(box, off_board),
                regions + 1,
                loops,
                self.hotspots.after(box, off_board),
            )
        return 0

    def _add(self, move: int, tie: int, regions: int, loops: int, blocked: int) -> None:
        self.moves[self.count] = move
        self.scores[self.count] = self._score(regions, loops, blocked, tie)
        self.count += 1

    def _tie(self, box: int, end: int) -> int:
        """The guide's, plus a random number below 16 that the seed and the move fix."""
        noise = (self.floor.keys[box] ^ self.floor.keys[end]) >> self._seed & 15
        return max(0, self.guide.tie + noise)

    def _score(self, regions: int, loops: int, blocked: int, tie: int) -> int:
        return pack_score(self.guide.major, self.guide.minor, regions, loops, blocked, tie)
