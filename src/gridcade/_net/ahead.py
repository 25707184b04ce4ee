"""A guest's own snake, drawn where it will be when a turn made now gets to the host.

So the player steers as if there were no lag. Each step guesses afresh from the host's word.
"""

import math
from collections import deque

from gridcade._core.geometry import Direction
from gridcade._net import limits
from gridcade._net.picture import Picture, ToldSnake
from gridcade._net.steering import Turn
from gridcade.snake import Cell
from gridcade.snake._facade import Mirror, grid_of

_MOST_LEAD = 6
# Shares of a move. A round trip below the first needs no lead. The second keeps the lead steady.
_UNFELT, _SLACK = 0.25, 0.25
_MOST_UNSEEN_TURNS = 3  # As at a keyboard: enough for a U-turn and one more.
_OPEN = (Cell.GROUND, Cell.FOOD, Cell.CRATE)


class Ahead:
    def __init__(self, picture: Picture, snake: ToldSnake, mirror: Mirror) -> None:
        self.lead = 0  # In moves.
        self.cells = list(snake.cells)
        self.heading, self._is_waiting = snake.heading, snake.tally.waiting
        self.behind: int | None = None  # The cell that the tail left last.
        self._picture, self._snake, self._mirror = picture, snake, mirror
        self._pending: deque[Turn] = deque()  # Sent, and not yet taken by the host.
        self._unseen: deque[Turn] = deque()  # Of those, the ones not yet made in the drawing.
        self._last_id = 0

    @property
    def facing(self) -> Direction:
        """The head shows a turn at once, before the move that makes it."""
        return self._unseen[0].way if self._unseen else self.heading

    def steer(self, way: Direction) -> Turn | None:
        """The turn to send, unless it would do nothing."""
        unseen, is_full = self._unseen, len(self._pending) >= limits.MOST_TURNS
        if not self._snake.tally.health or is_full or len(unseen) >= _MOST_UNSEEN_TURNS:
            return None
        is_moving = bool(unseen) or not self._is_waiting
        if is_moving and not self._is_a_turn(unseen[-1].way if unseen else self.heading, way):
            return None
        self._last_id = max(self._last_id, self._snake.taken) + 1
        after = unseen[-1].step if unseen else 0
        turn = Turn(way, self._last_id, max(after, self._picture.step + self.lead) + 1)
        self._pending.append(turn)
        unseen.append(turn)
        return turn

    def set_lead(self, round_trip: float) -> None:
        moves = round_trip / self._picture.interval - _UNFELT
        if moves > self.lead or moves < self.lead - 1 - _SLACK or moves < -_UNFELT / 2:
            self.lead = min(_MOST_LEAD, max(0, math.ceil(moves)))

    def guess(self) -> None:
        """The mirror's grid must be as the host has it."""
        snake, step = self._snake, self._picture.step
        # The host takes every turn in the end, unless the connection lost it.
        self._pending = deque(
            turn
            for turn in self._pending
            if turn.id > snake.taken and turn.step > step - limits.LONGEST_WAIT
        )
        self._unseen = self._pending.copy()
        self.cells, self.behind = list(snake.cells), snake.dropped[-1] if snake.dropped else None
        self.heading, self._is_waiting = snake.heading, snake.tally.waiting
        for move in range(1, self.lead + 1 if snake.tally.health else 0):
            self._turn(move)
            if not self._is_waiting and not self._move(move):
                break

    def _turn(self, move: int) -> None:
        """As the host will: the first that is due and changes something."""
        rules = self._mirror.rules
        while self._unseen and self._unseen[0].step <= self._picture.step + move:
            way = self._unseen.popleft().way
            cell = self._mirror.cell_after(self.cells[0], way)
            if self._is_waiting:
                is_made = self._is_open(cell, move)
            else:
                is_barred = rules.turn_into_body == "ignored" and cell in self.cells[:-1]
                is_made = self._is_a_turn(self.heading, way) and not is_barred
            if is_made:
                self.heading, self._is_waiting = way, False
                return

    def _move(self, move: int) -> bool:
        """False if there is no telling what comes next."""
        cell = self._mirror.cell_after(self.cells[0], self.heading)
        if not self._is_open(cell, move) or len(self.cells) >= self._picture.area:
            return False
        is_a_meal = cell in self._picture.things["foods"]
        self.cells.insert(0, cell)
        if not is_a_meal:
            self.behind = self.cells.pop()
        return not (is_a_meal and self._mirror.rules.swap_ends)

    def _is_a_turn(self, heading: Direction, way: Direction) -> bool:
        is_ignored = way is heading.opposite and self._mirror.rules.reverse_key == "ignored"
        return way is not heading and not is_ignored

    def _is_open(self, cell: int, move: int) -> bool:
        """At the `move`th move from now, by which time tails have drawn in."""
        if cell in self.cells:
            is_tail = cell == self.cells[-1] and len(self.cells) > 2
            return is_tail and self._mirror.rules.tail == "safe"
        what = grid_of(self._mirror)[cell]
        if what != Cell.BODY:
            return what in _OPEN
        moving = (s.cells for s in self._picture.snakes if s.tally.health)
        return any(
            cell == cells[-n] for cells in moving for n in range(1, min(move, len(cells) + 1))
        )
