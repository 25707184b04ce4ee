"""Feature-space search (FESS; Shoham and Schaeffer, 2020), which solves most large levels."""

from array import array

import cython

from gridcade.sokoban._solver.board.move_generation import Routes
from gridcade.sokoban._solver.board.position import Floor, Position
from gridcade.sokoban._solver.containers import Budget, HashTable, PriorityQueues
from gridcade.sokoban._solver.search.heuristics import Heuristic, Hotspots
from gridcade.sokoban._solver.search.tree import Explorer

if not cython.compiled:
    from gridcade.sokoban._solver.board.position import (
        box_of,
        box_of_push,
        end_of,
        is_bookmark,
        node_of,
        pack_bookmark,
        pack_move,
        queued_of,
    )

# A position's features are packed into one score, so that less is better. From the top:
#
#     weight   13 bits  only in a queue's priority: see `FeatureSearch`
#     major     8 bits  the heuristic's first measure of what is left to do
#     minor    11 bits  and its second
#     regions   7 bits  the free regions
#     loops     6 bits  the ways round islands of wall that the boxes have closed
#     blocked   8 bits  the pairs of boxes in which one blocks the other
#     tie      10 bits  a tie-break
MOST_WEIGHT = 8191
ABOVE_ANY_SCORE = 1 << 60


def pack_score(major: int, minor: int, regions: int, loops: int, blocked: int, tie: int) -> int:
    """Packs features into one score. A value too great for its field is clamped."""
    return (
        min(major, 255) << 42
        | min(minor, 2047) << 31
        | min(regions, 127) << 24
        | min(loops, 63) << 18
        | min(blocked, 255) << 10
        | min(tie, 1023)
    )


def major_of(score: int) -> int:
    return score >> 42 & 255


def minor_of(score: int) -> int:
    return score >> 31 & 2047


def regions_of(score: int) -> int:
    return score >> 24 & 127


def with_weight(score: int, weight: int) -> int:
    return weight << 50 | score


def weight_of(priority: int) -> int:
    return priority >> 50


class Features:
    """Lists a position's moves, each taking one box any distance, and scores where they lead."""

    @cython.annotation_typing(True)
    def __init__(
        self, explorer: Explorer, heuristic: Heuristic, hotspots: Hotspots, seed: int
    ) -> None:
        self.explorer, self.heuristic, self.hotspots = explorer, heuristic, hotspots
        self.floor = floor = explorer.floor
        self.position, self.routes = Position(floor), Routes(floor, explorer.direction.pulls)
        most = min(2 * floor.size * floor.box_count, 4 * floor.size + 30_000) + 5 * floor.box_count
        self.moves, self.scores = floor.budget.longs(most), floor.budget.longs(most)
        self.count = self._regions = self._loops = 0
        self.score, self._seed = 0, 7 * seed % 59

    def list_moves(self, node: int) -> None:
        """Sets `score` for the node, and `moves` and `scores` for its `count` moves."""
        self.explorer.tree.load(node, self.position)
        self.position.flood()
        self.explorer.frozen.is_dead(self.position)
        self.explorer.bipartite.look(self.explorer.frozen)
        for square in range(1, self.floor.size):
            self.routes.allowed[square] = self.explorer.bipartite.is_live(square)
        self.routes.barriers.survey(self.position)
        self._regions = self.position.count_regions()
        self._loops = self.routes.barriers.closed_loops
        self.heuristic.look(self.position)
        self.hotspots.look(self.position)
        self.score = self._score(self._regions, self._loops, self.hotspots.count, 0)
        self.count = last_box = 0
        for i in range(self.explorer.finder.find_useful(self.position)):
            box = box_of_push(self.explorer.finder.pushes[i])
            if box != last_box:
                self._list_routes(node, box)
            last_box = box
        self.floor.budget.spend(3 * self.floor.size + 20 * self.position.count + 6 * self.count)

    def _list_routes(self, node: int, box: int) -> None:
        self.routes.from_position(self.position, box)
        self.heuristic.lift(box)
        regions, loops = self._regions - self.routes.pieces[0], self._loops - self.routes.joins[0]
        # On a huge level only the nearest moves fit. Single pushes always do, so none is lost.
        space = len(self.moves) - 5 * self.floor.box_count - self.count
        exit_route = 0
        for i in range(1, self.routes.count):
            square, side, pushes = self.routes.square[i], self.routes.side[i], self.routes.pushes[i]
            exit_route = i if self.heuristic.sinks[square] > 0 else exit_route
            if pushes > 1 and i >= space:
                continue
            self.heuristic.put(square, self.floor.step[4 * square + side], pushes)
            move, pieces = pack_move(node, box, square, side), self.routes.pieces[i]
            self._add(move, box, square, regions + pieces, loops + self.routes.joins[i])
        if exit_route:
            off_board = self.floor.size + self.routes.square[exit_route]
            self.heuristic.put(off_board, 0, self.routes.pushes[exit_route])
            move = pack_move(node, box, off_board, self.routes.side[exit_route])
            self._add(move, box, off_board, regions + 1, loops)

    def _add(self, move: int, box: int, end: int, regions: int, loops: int) -> None:
        # The tie-break gets a number below 16, which the seed and the move fix.
        noise = (self.floor.keys[box] ^ self.floor.keys[end]) >> self._seed & 15
        tie = max(0, self.heuristic.tie + noise)
        self.moves[self.count] = move
        self.scores[self.count] = self._score(regions, loops, self.hotspots.after(box, end), tie)
        self.count += 1

    def _score(self, regions: int, loops: int, blocked: int, tie: int) -> int:
        return pack_score(self.heuristic.major, self.heuristic.minor, regions, loops, blocked, tie)


_MOST_CELLS = 2048


def _key_of(major: int, minor: int, regions: int) -> int:
    """Hashes a cell's features into a key that is even and not 0, as `HashTable` needs."""
    packed = major << 20 | regions << 12 | minor
    return 2 * (packed ^ major << 6 ^ regions << 3) + 2


class Cells:
    """The cells of the feature space: a queue of moves for each mix of features.

    Turns go to the cells in inverse proportion to how far their `minor` is behind the best, so a
    new cell gets a run of turns to catch up. Every eighth turn simply goes round.
    """

    @cython.annotation_typing(True)
    def __init__(self, budget: Budget) -> None:
        self.queues, self._numbers = PriorityQueues(budget), HashTable(budget)
        self._tops, self._turns = budget.longs(_MOST_CELLS), budget.longs(_MOST_CELLS)
        self._minor = budget.ints(_MOST_CELLS)
        self._count = self._turn = 0
        self._least_minor = 1 << 20
        self.waiting = self._ticks = 0

    def find(self, major: int, minor: int, regions: int) -> int:
        key = _key_of(major, minor, regions)
        if not self._numbers.get(key):
            if self._count == _MOST_CELLS:
                return self._turn
            self._least_minor = min(self._least_minor, minor)
            self._minor[self._count] = minor
            self._count += 1
            self._numbers.put(key, self._count)
        return self._numbers.get(key) - 1

    def choose(self) -> int:
        """The cell whose turn it is. Some cell must have a move waiting."""
        cell = (self._turn + 1) % self._count
        while not self._tops[cell]:
            cell = (cell + 1) % self._count
        self._ticks += 1
        if self._ticks % 8 == 0:
            self._turn = cell
        else:
            least = self._turns[cell] * (self._minor[cell] + 1 - self._least_minor)
            for other in range(self._count):
                had = self._turns[other] * (self._minor[other] + 1 - self._least_minor)
                if had < least and self._tops[other] != 0:
                    cell, least = other, had
        self._turns[cell] += 1
        return cell

    def push(self, cell: int, priority: int, move: int) -> int:
        self._tops[cell] = self.queues.push(self._tops[cell], priority, move)
        self.waiting += 1
        return 0

    def pop(self, cell: int) -> bool:
        """Takes a cell's lightest move, and leaves it in `queues`. False if the cell has none."""
        if not self._tops[cell]:
            return False
        self._tops[cell] = self.queues.pop(self._tops[cell])
        self.waiting -= 1
        return True


_BITS = 1 << 22


def _word_of(key: int) -> int:
    """The word of the bit set that holds the key's bit. There are 16 bits to a word."""
    return (key & _BITS - 1) >> 4


def _mask_of(key: int) -> int:
    return 1 << (key & 15)


class Novelty:
    """Tells whether a position has a square in reach, a box or a move that is new to its cell.

    Most moves just shuffle boxes that do not matter, and this tells the others from them (after
    Lipovetzky and Geffner's width-based search). Two things may share a bit, at no risk.
    """

    @cython.annotation_typing(True)
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self._met = floor.budget.ints(_BITS // 16)
        self._count = 0

    def is_new(self, features: Features, cell: int) -> bool:
        size, before = self.floor.size, self._count
        for i in range(features.position.reach):
            self._meet(self.floor.keys[2 * size + features.position.queue[i]] ^ cell)
        for i in range(features.position.count):
            self._meet(self.floor.keys[features.position.boxes[i]] ^ cell)
        for i in range(features.count):
            box, end = box_of(features.moves[i]), end_of(features.moves[i])
            self._meet(self.floor.keys[size + box] ^ self.floor.keys[end] ^ cell)
        return self._count > before

    def _meet(self, key: int) -> None:
        word, mask = _word_of(key), _mask_of(key)
        if not self._met[word] & mask:
            self._met[word] |= mask
            self._count += 1


# A mask for each field of a score that has an advisor: major, minor, regions and blocked.
_FULL = 0xFFFF
_FIELDS = array(
    "q",
    [
        pack_score(_FULL, 0, 0, 0, 0, 0),
        pack_score(0, _FULL, 0, 0, 0, 0),
        pack_score(0, 0, _FULL, 0, 0, 0),
        pack_score(0, 0, 0, 0, _FULL, 0),
    ],
)
# How many of its favourites an advisor may find to be dead or known before it passes.
_TRIES = 4


def _rank_as_hub(score: int) -> int:
    """Rates a position as a goal for the opposite search.

    Less is better, and open floor counts the most.
    """
    return 12 * regions_of(score) + 4 * major_of(score) + minor_of(score)


class FeatureSearch:
    """Sorts positions into cells by their features, and lets each cell in turn play a move.

    A cell plays its lightest move. An advisor picks the best move for one feature. A move weighs as
    much as the one before it if an advisor picked it, and else one more. A novel position starts
    again from no weight. So every kind of progress gets followed up, and no dead end can hold the
    search for long. It puts its `mark` on each node that it expands.

    `best` is the node with the best score so far, and `hub` the best for the other end to aim at.
    """

    @cython.annotation_typing(True)
    def __init__(self, features: Features, mark: int, counts_regions: bool, relay: int = 0) -> None:
        """It starts from the roots, and also from the node `relay`, if that is not 0."""
        self.explorer, self.floor = features.explorer, features.floor
        self.tree, self._features = features.explorer.tree, features
        self._cells, self._novelty = Cells(self.floor.budget), Novelty(self.floor)
        self._mark, self._counts_regions, self._is_cleared = mark, counts_regions, False
        self._order = self.floor.budget.ints(len(features.moves))
        self.best, self._best_score = 0, ABOVE_ANY_SCORE
        self.hub, self._hub_rank = 0, ABOVE_ANY_SCORE
        for root in self.explorer.roots:
            self._expand(root, 0)
        if relay and self.tree.marks[relay] != mark:
            self._expand(relay, 0)

    def run(self, work: int) -> bool:
        """Searches until the work is spent or it succeeds. False if nothing is left to search."""
        self.floor.budget.allow(work)
        with cython.nogil:
            while self._cells.waiting and self.floor.budget.has_work():
                if self.tree.is_met or self._is_cleared:
                    break
                self._step()
        return self._cells.waiting != 0

    def _step(self) -> int:
        cell = self._cells.choose()
        while not self.tree.is_met and self._cells.pop(cell):
            move, weight = self._cells.queues.item, weight_of(self._cells.queues.priority)
            if is_bookmark(move):
                self._features.list_moves(node_of(move))
                self._queue_more(node_of(move), queued_of(move), cell, weight)
                continue
            node = self.explorer.enter(move)
            if node != 0 and self.tree.marks[node] != self._mark:
                return self._expand(node, weight)
        return 0

    def _expand(self, node: int, weight: int) -> int:
        self.tree.marks[node] = self._mark
        self._features.list_moves(node)
        score = self._features.score
        if score < self._best_score:
            self.best, self._best_score = node, score
            self._is_cleared = self._features.heuristic.is_relaxed and major_of(score) == 0
        if _rank_as_hub(score) < self._hub_rank:
            self.hub, self._hub_rank = node, _rank_as_hub(score)
        regions = regions_of(score) if self._counts_regions else 0
        cell = self._cells.find(major_of(score), minor_of(score), regions)
        if self._novelty.is_new(self._features, cell):
            weight = 0
        for advisor in range(len(_FIELDS)):
            self._advise(_FIELDS[advisor], cell, weight)
        return self._queue_more(node, 0, cell, min(weight + 1, MOST_WEIGHT))

    def _advise(self, field: int, cell: int, weight: int) -> int:
        """Queues, at no extra weight, the best live move that improves one field."""
        now = self._features.score & field
        for _ in range(_TRIES):
            best, least = -1, ABOVE_ANY_SCORE
            for i in range(self._features.count):
                score = self._features.scores[i]
                if score & field < now and score < least and self._features.moves[i] != 0:
                    best, least = i, score
            self.floor.budget.spend(self._features.count // 4)
            if best < 0 or self.tree.is_met:
                break
            move = self._features.moves[best]
            node = self.explorer.enter(move)
            if node != 0 and self.tree.marks[node] != self._mark:
                return self._cells.push(cell, with_weight(least, weight), move)
            self._features.moves[best] = 0
        return 0

    def _queue_more(self, node: int, queued: int, cell: int, weight: int) -> int:
        """Queues a node's next few moves, and a bookmark to come back for the rest.

        Most moves never get their turn, and listing them again is cheaper than storing them. A
        heuristic may rank them differently each time, so the last listing queues every one.
        """
        count, last = self._features.count, 3 * queued + 4
        first = queued if count > last else 0
        for i in range(count):
            self._order[i] = i
        for i in range(count // 2 - 1, -1, -1):
            self._sift(i, count)
        self.floor.budget.spend(2 * count + 8 * min(count, last))
        for rank in range(count):
            move = self._features.moves[self._order[0]]
            priority = with_weight(self._score(0), weight)
            if rank == last:
                return self._cells.push(cell, priority, pack_bookmark(node, rank))
            if rank >= first and move != 0:
                self._cells.push(cell, priority, move)
            self._order[0] = self._order[count - 1 - rank]
            self._sift(0, count - 1 - rank)
        return 0

    def _sift(self, at: int, count: int) -> None:
        """Sifts an entry down `_order`, which is a binary heap of the moves."""
        item, score = self._order[at], self._score(at)
        while 2 * at + 1 < count:
            child = 2 * at + 1
            if child + 1 < count:
                child += 1 if self._score(child + 1) < self._score(child) else 0
            if self._score(child) >= score:
                break
            self._order[at], at = self._order[child], child
        self._order[at] = item

    def _score(self, rank: int) -> int:
        return self._features.scores[self._order[rank]]
