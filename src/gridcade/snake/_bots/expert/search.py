"""Chooses a move for snake 0 by alpha-beta search, one step deeper at a time.

The snakes really move at once. The search is paranoid: it lets the rivals see snake 0's move
before they choose theirs, and has them all play against it. So a move that it finds safe is safe.
"""

from __future__ import annotations

from collections.abc import Callable

import cython

from gridcade.snake._bots.expert.board import Board, ints
from gridcade.snake._bots.expert.evaluation import Evaluation

COMPILED: bool = cython.compiled
_WIN = 100_000_000  # Less the plies until it. A loss is the negative of that.
_DECIDED = _WIN - 1000  # No evaluation is so large.
_DEEPEST = 32  # The board has room for more.
_HINTS = 131_071  # A prime.
_STEP_WORK = 10  # A unit of work is about the cost of flooding one cell.
_NEAR = 4  # Every move of a rival is tried if its head is within so many moves.


class Search:
    """The search on one board. It counts its work, so it does the same on every machine."""

    def __init__(self, board: Board, evaluation: Evaluation) -> None:
        self._board, self._evaluation = board, evaluation
        self.depth = self.value = 0  # Of the last search, as far as it was finished.
        self.steps = 0  # All that it made.

    def best_way(
        self,
        ways: list[int],
        work: int,
        draw: int,
        plays_on: bool,
        should_stop: Callable[[], bool] | None,
    ) -> int:
        """The best of `ways`, of which the earlier win ties.

        `draw` is the value of dying with the last rival, and with `plays_on` outliving the rivals
        does not end the game. `should_stop` is asked about once a millisecond.
        """
        board = self._board
        self._draw, self._plays_on, self._should_stop = draw, plays_on, should_stop
        self._evaluation.work = self.depth = self.value = self.steps = 0
        self._limit, self._is_stopped = _WIN, False  # The first depth is done whatever the work.
        self._stride = self._next_look = 75_000 if COMPILED else 1000
        # The best move that was last found after each line of play, under a hash of that line.
        self._hints = bytearray(_HINTS)
        self._history = ints(8 * board.wall)  # How often each move from each cell has been best.
        self._nearest = self._nearest_rival()
        ways = ways.copy()
        for depth in range(1, _DEEPEST + 1):
            self._deepen(ways, depth)
            self._limit = work
            # The next depth would not get far with what is left.
            if (
                self._is_stopped
                or abs(self.value) > _DECIDED
                or 4 * self._evaluation.work > 3 * work
            ):
                break
        if self.value < -_DECIDED and board.snakes > 1:
            self._limit, self._is_stopped = self._evaluation.work + work // 3, False
            return self._best_gamble(ways)
        return ways[0]

    def _deepen(self, ways: list[int], depth: int) -> None:
        """Searches to `depth`, and moves the best way to the front."""
        board, best = self._board, -_WIN
        for way in ways.copy():
            board.turn[0] = way
            line = _extended(0, way)
            with cython.nogil:
                value = self._rivals_move(board, 1, depth, best, _WIN, line)
            # A way that was cut off is still better than those that have been found to lose.
            if (-_WIN < best < -_DECIDED) if self._is_stopped else (value > best):
                best = value
                ways.remove(way)
                ways.insert(0, way)
            if self._is_stopped:
                return
        self.depth, self.value = depth, best

    def _best_gamble(self, ways: list[int]) -> int:
        """The way that most of the nearest rival's replies let live, when the best reply kills."""
        board, rival = self._board, self._nearest
        best, most = ways[0], -1
        for way in ways:
            board.turn[0], hope = way, 0
            for reply in range(4):
                if board.is_safe(rival, reply):
                    self._forced_reply = reply
                    depth, line = self.depth, _extended(0, way)
                    with cython.nogil:
                        value = self._rivals_move(board, 1, depth, -_WIN, -_DECIDED, line)
                    # Even a lost line is better the longer it lasts, as the rival may miss it.
                    hope += 4 * self.depth if value >= -_DECIDED else 2 * (value + _WIN - 1)
            if self._is_stopped:
                break
            if hope > most:
                best, most = way, hope
        return best

    def _nearest_rival(self) -> int:
        board = self._board
        nearest, least = 0, _WIN
        for snake in range(1, board.snakes):
            distance = board.distance(board.head[0], board.head[snake])
            if distance < least:
                nearest, least = snake, distance
        self._forced_reply = -1
        return nearest

    def _my_move(self, board: Board, depth: int, alpha: int, beta: int, line: int) -> int:
        """The value of the position, if it lies between `alpha` and `beta`, or else a bound."""
        ways = self._ordered_ways(board, 0, line)
        best, best_way = -_WIN, 0
        while ways and best < beta:
            way, ways = ways & 3, ways >> 3
            board.turn[board.now] = way
            value = self._rivals_move(board, 1, depth, max(alpha, best), beta, _extended(line, way))
            if value > best:
                best, best_way = value, way
        if best > alpha:
            self._remember(0, best_way, depth, line)
        return best

    def _rivals_move(
        self, board: Board, snake: int, depth: int, alpha: int, beta: int, line: int
    ) -> int:
        """As `_my_move`, once the snakes before `snake` have chosen their turns."""
        if snake == board.snakes:
            board.step()
            self.steps += 1
            value = self._after_step(board, depth - 1, alpha, beta, line)
            board.take_back()
            return value
        if not board.energy[board.now + snake]:
            return self._rivals_move(board, snake + 1, depth, alpha, beta, line)
        ways = self._replies(board, snake, depth, line)
        best, best_way = _WIN, 0
        while ways and best > alpha:
            way, ways = ways & 3, ways >> 3
            board.turn[board.now + snake] = way
            value = self._rivals_move(
                board, snake + 1, depth, alpha, min(beta, best), _extended(line, way)
            )
            if value < best:
                best, best_way = value, way
        if best < beta:
            self._remember(snake, best_way, depth, line)
        return best

    def _after_step(self, board: Board, depth: int, alpha: int, beta: int, line: int) -> int:
        self._spend(_STEP_WORK * board.snakes)
        rivals = 0
        for snake in range(1, board.snakes):
            rivals += board.energy[board.now + snake] > 0
        is_last = rivals == 0 and not self._plays_on
        if not board.energy[board.now]:
            return self._draw if is_last else board.ply - _WIN
        if is_last or self._is_stopped:
            return _WIN - board.ply
        if depth == 0:
            return self._evaluation.value(board)
        return self._my_move(board, depth, alpha, beta, line)

    def _spend(self, work: int) -> int:
        self._evaluation.work += work
        if self._evaluation.work >= self._limit:
            self._is_stopped = True
        elif self._evaluation.work >= self._next_look and self._should_stop is not None:
            self._next_look = self._evaluation.work + self._stride
            with cython.gil:
                if self._should_stop():
                    self._is_stopped = True
        return 0

    def _replies(self, board: Board, snake: int, depth: int, line: int) -> int:
        """A rival's moves to try, as from `_ordered_ways`. One that is far away gets only one."""
        if snake == self._nearest:
            is_forced = board.ply == 0 and self._forced_reply >= 0
            return 4 | self._forced_reply if is_forced else self._ordered_ways(board, snake, line)
        distance = board.distance(board.head[board.now], board.head[board.now + snake])
        if distance <= min(2 * depth, _NEAR):
            return self._ordered_ways(board, snake, line)
        return 4 | self._likely_way(board, snake)

    def _likely_way(self, board: Board, snake: int) -> int:
        """The safe way that leads to food or has the most free cells round it."""
        best, most = board.way[board.now + snake], -1
        for way in range(4):
            if board.is_safe(snake, way):
                cell = board.ahead(snake, way)
                appeal = 3 if board.food[cell] else 0
                for onward in range(4):
                    near = board.exits[4 * cell + onward]
                    if board.open_until[near] > board.ply and not board.segments[near]:
                        appeal += 2
                appeal += way == board.way[board.now + snake]
                if appeal > most:
                    best, most = way, appeal
        return best

    def _ordered_ways(self, board: Board, snake: int, line: int) -> int:
        """The snake's safe ways, or straight on if it has none, with the most promising first.

        Each takes three bits, from the lowest: two for the way, and one that is always set.
        """
        first = self._history_of(snake)
        hint, ways, left = self._hints[line], 0, 0
        for way in range(4):
            if way | 4 != hint and board.is_safe(snake, way):
                left |= 1 << way
        while left:
            worst = -1
            for way in range(4):
                if left >> way & 1 and (
                    worst < 0 or self._history[first + way] < self._history[first + worst]
                ):
                    worst = way
            ways, left = ways << 3 | 4 | worst, left ^ 1 << worst
        if hint and board.is_safe(snake, hint & 3):
            ways = ways << 3 | hint
        return ways if ways else 4 | board.way[board.now + snake]

    def _remember(self, snake: int, way: int, depth: int, line: int) -> None:
        if not self._is_stopped:
            self._hints[line] = 4 | way
            self._history[self._history_of(snake) + way] += depth

    def _history_of(self, snake: int) -> int:
        """Where the four moves from the snake's cell start in `_history`. The rivals share one."""
        return 8 * self._board.head[self._board.now + snake] + (4 if snake else 0)


def _extended(line: int, way: int) -> int:
    """The hash of a line of play with one more turn."""
    return (line * 10_007 + 7919 * way + 12_345) % _HINTS
