"""Feature-space search (FESS; Shoham and Schaeffer, 2020), which solves most large levels."""

from array import array

import cython

from gridcade.sokoban._solver.board.move_generation import Routes
from gridcade.sokoban._solver.board.position import Floor
from gridcade.sokoban._solver.containers import Budget, HashTable, PriorityQueues
from gridcade.sokoban._solver.search.heuristics import Heuristic
from gridcade.sokoban._solver.search.ranking import Clues, Ranking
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
#     major    11 bits  the heuristic's first measure of what is left to do
#     minor    12 bits  and its second
#     regions   7 bits  the free regions
#     loops     6 bits  the ways round islands of wall that the boxes have closed
#     tie      10 bits  a tie-break
_MOST_WEIGHT = 8000
ABOVE_ANY_SCORE = 1 << 62


def pack_score(major: int, minor: int, regions: int, loops: int, tie: int) -> int:
    """Packs features into one score. A value too great for its field is clamped."""
    progress = min(major, 2047) << 35 | min(minor, 4095) << 23
    return progress | min(regions, 127) << 16 | min(loops, 63) << 10 | min(tie, 1023)


def major_of(score: int) -> int:
    return score >> 35 & 2047


def minor_of(score: int) -> int:
    return score >> 23 & 4095


def progress_of(score: int) -> int:
    """The major and the minor feature, as one number."""
    return score >> 23


def regions_of(score: int) -> int:
    return score >> 16 & 127


def loops_of(score: int) -> int:
    return score >> 10 & 63


def with_weight(score: int, weight: int) -> int:
    return (weight << 46) + score


def weight_of(priority: int) -> int:
    return priority >> 46


# The share of 65,536 that is left after so many eighths of a halving.
_HALVING = array("q", [round(65536 * 0.5 ** (eighths / 8)) for eighths in range(128)])


class Features:
    """Lists a position's moves, each taking one box any distance, and scores where they lead.

    Each also has a surprise: minus the logarithm of its chance of being right, in eighths of a bit.
    """

    @cython.annotation_typing(True)
    def __init__(self, explorer: Explorer, heuristic: Heuristic, seed: int) -> None:
        self.explorer, self.heuristic, self.position = explorer, heuristic, explorer.position
        self.floor = floor = explorer.floor
        self.routes = Routes(floor, explorer.direction.pulls)
        most = min(2 * floor.size * floor.box_count, 4 * floor.size + 30_000) + 5 * floor.box_count
        self.moves, self.scores = floor.budget.longs(most), floor.budget.longs(most)
        self.surprises = floor.budget.ints(most)
        self.clues = Clues(heuristic.direction, self.position, self.routes)
        self._ranking = Ranking(self.clues)
        self.count = self._loops = self._frozen_key = 0
        self.score, self._seed = 0, 7 * seed % 59

    def list_moves(self, node: int) -> None:
        """Sets `score` for the node, and lists its `count` moves. The explorer must be there."""
        self.explorer.bipartite.look(self.position)
        if self.explorer.bipartite.key != self._frozen_key:
            self._frozen_key = self.explorer.bipartite.key
            for square in range(1, self.floor.size):
                self.routes.allowed[square] = self.explorer.bipartite.is_live(square)
        self.routes.barriers.survey(self.position)
        self._loops = self.routes.barriers.closed_loops
        self.clues.look(self.explorer.tree, node)
        self.heuristic.look(self.position)
        self.score = self._score(self.clues.regions, self._loops, 0)
        self.count = last_box = 0
        for i in range(self.explorer.finder.find_useful(self.position)):
            box = box_of_push(self.explorer.finder.pushes[i])
            if box != last_box:
                self._list_routes(node, box)
            last_box = box
        self._measure_surprises()
        self.floor.budget.spend(3 * self.floor.size + 20 * self.position.count + 12 * self.count)

    @cython.annotation_typing(True)
    def moves_from(self, node: int) -> list[int]:
        """The moves of a node. This and `clues_of` are for training the ranking."""
        self.explorer.visit(node)
        self.list_moves(node)
        return [self.moves[i] for i in range(self.count)]

    @cython.annotation_typing(True)
    def clues_of(self, box: int, end: int, side: int) -> list[int]:
        """The clues of a move that has just been listed."""
        self.routes.from_position(self.position, box)
        self.clues.follow_routes()
        route = 1
        while self.routes.square[route] != end or self.routes.side[route] != side:
            route += 1
        self.clues.describe_start(self.clues.first_side[route])
        self.clues.describe_end(route)
        return list(self.clues.rows)

    def _list_routes(self, node: int, box: int) -> None:
        self.routes.from_position(self.position, box)
        self.heuristic.lift(box)
        self._ranking.start_box()
        regions = self.clues.regions - self.routes.pieces[0]
        loops = self._loops - self.routes.joins[0]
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
            self._add(move, i, regions + pieces, loops + self.routes.joins[i])
        if exit_route:
            off_board = self.floor.size + self.routes.square[exit_route]
            self.heuristic.put(off_board, 0, self.routes.pushes[exit_route])
            move = pack_move(node, box, off_board, self.routes.side[exit_route])
            self._add(move, exit_route, regions + 1, loops)

    def _add(self, move: int, route: int, regions: int, loops: int) -> None:
        # The tie-break gets a number below 16, which the seed and the move fix.
        noise = (self.floor.keys[box_of(move)] ^ self.floor.keys[end_of(move)]) >> self._seed & 15
        self.moves[self.count] = move
        self.scores[self.count] = self._score(regions, loops, max(0, self.heuristic.tie + noise))
        self.surprises[self.count] = -self._ranking.rate(route)
        self.count += 1

    def _score(self, regions: int, loops: int, tie: int) -> int:
        return pack_score(self.heuristic.major, self.heuristic.minor, regions, loops, tie)

    def _measure_surprises(self) -> None:
        """Shifts the surprises so that the moves' chances add up to 1."""
        least, total = 1_000_000, 0
        for i in range(self.count):
            least = min(least, self.surprises[i])
        for i in range(self.count):
            total += _HALVING[min(self.surprises[i] - least, len(_HALVING) - 1)]
        while total > _HALVING[0]:
            least, total = least - 1, total * _HALVING[1] // _HALVING[0]
        for i in range(self.count):
            self.surprises[i] -= least


_MOST_CELLS = 2048
_ROUND_EVERY = 32  # Turns.


def _key_of(major: int, minor: int, regions: int) -> int:
    """Hashes a cell's features into a key that is even and not 0, as `HashTable` needs."""
    packed = major << 19 | regions << 12 | minor
    return 2 * (packed ^ major << 6 ^ regions << 3) + 2


class Cells:
    """The cells of the feature space: a queue of moves for each mix of features.

    Turns go to the cells in inverse proportion to how far their features are behind the best, so a
    new cell gets a run of turns to catch up. Now and then a turn simply goes round.
    """

    @cython.annotation_typing(True)
    def __init__(self, budget: Budget) -> None:
        self.queues, self._numbers = PriorityQueues(budget), HashTable(budget)
        self._tops, self._turns = budget.longs(_MOST_CELLS), budget.longs(_MOST_CELLS)
        self._left = budget.ints(_MOST_CELLS)
        self._count = self._turn = 0
        self._least_left = 1 << 20
        self.waiting = self._ticks = 0

    def find(self, major: int, minor: int, regions: int) -> int:
        key = _key_of(major, minor, regions)
        if not self._numbers.get(key):
            if self._count == _MOST_CELLS:
                return self._turn
            self._left[self._count] = 4 * minor + 6 * major + 10 * regions
            self._least_left = min(self._least_left, self._left[self._count])
            self._count += 1
            self._numbers.put(key, self._count)
        return self._numbers.get(key) - 1

    def choose(self) -> int:
        """The cell whose turn it is. Some cell must have a move waiting."""
        cell = (self._turn + 1) % self._count
        while not self._tops[cell]:
            cell = (cell + 1) % self._count
        self._ticks += 1
        if self._ticks % _ROUND_EVERY == 0:
            self._turn = cell
        else:
            least = self._had(cell)
            for other in range(self._count):
                had = self._had(other)
                if had < least and self._tops[other] != 0:
                    cell, least = other, had
        self._turns[cell] += 1
        return cell

    def _had(self, cell: int) -> int:
        return self._turns[cell] * (self._left[cell] + 6 - self._least_left)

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
        self._met = floor.budget.shorts(_BITS // 16)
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
        self._count += self._met[word] & mask == 0
        self._met[word] |= mask


# A mask for each field of a score that has an advisor: major and minor.
_FULL = 0xFFFF
_FIELDS = array("q", [pack_score(_FULL, 0, 0, 0, 0), pack_score(0, _FULL, 0, 0, 0)])
# The surprise, in eighths of a bit, that adds one to a move's weight.
_SURPRISE_A_WEIGHT = 14
# How many positions without progress a search may expand once its work is spent.
_PATIENCE = 10


def _rank_as_hub(score: int) -> int:
    """Rates a position as a goal for the opposite search.

    Less is better, and open floor counts the most.
    """
    return 12 * regions_of(score) + 4 * loops_of(score) + 4 * major_of(score) + minor_of(score)


class FeatureSearch:
    """Sorts positions into cells by their features, and lets each cell in turn play a move.

    A cell plays its lightest move. An advisor picks the best move for one feature. A move weighs as
    much as the one before it if an advisor picked it, and else more, by its surprise. A novel
    position sheds most of its weight. So every kind of progress gets followed up, and no dead
    end can hold the search for long. It puts its `mark` on each node that it expands.

    `best` is the node with the best score so far, and `hub` the best for the other end to aim at.
    """

    @cython.annotation_typing(True)
    def __init__(
        self, features: Features, mark: int, counts_regions: bool, starts: list[int]
    ) -> None:
        """It searches from the nodes in `starts`."""
        self.explorer, self.floor = features.explorer, features.floor
        self.tree, self.features = features.explorer.tree, features
        self._cells, self._novelty = Cells(self.floor.budget), Novelty(self.floor)
        self._mark, self._counts_regions, self._is_cleared = mark, counts_regions, False
        self._ranked = self.floor.budget.longs(len(features.moves))
        self._priorities = self.floor.budget.longs(len(features.moves))
        self.best, self.best_score, self._patience = 0, ABOVE_ANY_SCORE, 0
        self.hub, self._hub_rank = 0, ABOVE_ANY_SCORE
        for node in starts:
            if self.tree.marks[node] != mark:
                self.explorer.visit(node)
                self._expand(node, 0)

    def run(self, work: int) -> bool:
        """Searches until the work is spent or it succeeds. False if nothing is left to search.

        While it makes steady progress it goes on, since a wide-open level takes much work a move.
        """
        self.floor.budget.allow(work)
        with cython.nogil:
            while self._cells.waiting and (self.floor.budget.has_work() or self._patience > 0):
                if self.tree.is_met or self._is_cleared or self.floor.budget.is_called_off:
                    break
                self._step()
        return self._cells.waiting != 0

    def _step(self) -> int:
        cell = self._cells.choose()
        while not self.tree.is_met and self._cells.pop(cell):
            move, weight = self._cells.queues.item, weight_of(self._cells.queues.priority)
            if is_bookmark(move):
                self.explorer.visit(node_of(move))
                self.features.list_moves(node_of(move))
                self._queue_more(node_of(move), queued_of(move), cell, weight)
                continue
            node = self.explorer.enter(move)
            if node != 0 and self.tree.marks[node] != self._mark:
                return self._expand(node, weight)
        return 0

    def _expand(self, node: int, weight: int) -> int:
        self.tree.marks[node] = self._mark
        self.features.list_moves(node)
        score = self.features.score
        self._patience -= 1
        if score < self.best_score:
            if self.best and progress_of(score) < progress_of(self.best_score):
                self._patience = _PATIENCE
            self.best, self.best_score = node, score
            self._is_cleared = self.features.heuristic.is_relaxed and major_of(score) == 0
        if _rank_as_hub(score) < self._hub_rank:
            self.hub, self._hub_rank = node, _rank_as_hub(score)
        # Two closed loops hinder the player about as much as one more region.
        regions = min(regions_of(score) + loops_of(score) // 2, 127) if self._counts_regions else 0
        cell = self._cells.find(major_of(score), minor_of(score), regions)
        is_novel = self._novelty.is_new(self.features, cell)
        weight = min(weight // 4 if is_novel else weight, _MOST_WEIGHT)
        for advisor in range(len(_FIELDS)):
            self._advise(_FIELDS[advisor], cell, weight)
        return self._queue_more(node, 0, cell, weight)

    def _advise(self, field: int, cell: int, weight: int) -> int:
        """Queues, at no extra weight, the best move that improves one field."""
        now = self.features.score & field
        best, least = -1, ABOVE_ANY_SCORE
        for i in range(self.features.count):
            score = self.features.scores[i]
            rank = progress_of(score) << 16 | self.features.surprises[i]
            if score & field < now and rank < least and self.features.moves[i] != 0:
                best, least = i, rank
        if best >= 0:
            move, self.features.moves[best] = self.features.moves[best], 0
            self._cells.push(cell, with_weight(self.features.scores[best], weight), move)
        return 0

    def _queue_more(self, node: int, queued: int, cell: int, weight: int) -> int:
        """Queues a node's next few moves, and a bookmark to come back for the rest.

        Most moves never get their turn, and listing them again is cheaper than storing them. A
        heuristic may rank them differently each time, so the last listing queues every one.
        """
        count, last = self.features.count, 3 * queued + 12
        first = queued if count > last else 0
        ranked = self._rank_moves(last + 1)
        if queued != 0 and queued < ranked:
            # The bookmark had this move's weight on top of the node's.
            weight = max(weight - weight_of(self._priorities[queued]), 0)
        for rank in range(first, ranked):
            move = pack_bookmark(node, rank) if rank == last else self._ranked[rank]
            if move != 0:
                self._cells.push(cell, with_weight(self._priorities[rank], weight), move)
        return 0

    def _rank_moves(self, most: int) -> int:
        """Sorts the best few moves into `_ranked` by insertion, and returns how many there are."""
        ranked = 0
        for i in range(self.features.count):
            weight = min(1 + self.features.surprises[i] // _SURPRISE_A_WEIGHT, 100)
            priority, at = with_weight(self.features.scores[i], weight), ranked
            while at > 0 and self._priorities[at - 1] > priority:
                self._priorities[at] = self._priorities[at - 1]
                self._ranked[at] = self._ranked[at - 1]
                at -= 1
            self._priorities[at], self._ranked[at] = priority, self.features.moves[i]
            self.floor.budget.work += 2 + ranked - at
            ranked = min(ranked + 1, most)
        return ranked
