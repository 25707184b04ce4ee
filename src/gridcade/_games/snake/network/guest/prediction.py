"""Client-side prediction, which hides the lag from a guest.

The guest's own snake is drawn where it will be when a turn made now reaches the host. The guess
starts again from the host's state at every step, so a wrong one never lasts.
"""

import math
from collections import deque

from gridcade._core.geometry import Direction
from gridcade._games.snake.network.guest.round_state import RoundState, SnakeState
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.messages import TurnRequest
from gridcade.snake import Cell
from gridcade.snake._facade import Mirror, grid_of, phases_of

_MOST_LEAD = 6
# Shares of a move. A round trip below the first needs no lead. The second keeps the lead steady.
_UNNOTICED_LAG, _SLACK = 0.25, 0.25
_MOST_UNSEEN_TURNS = 3  # As at a keyboard: enough for a U-turn and one more.
_OPEN = (Cell.GROUND, Cell.FOOD, Cell.CRATE)


class Prediction:
    """Where the guest's own snake will be `lead` moves from now, given the turns sent so far."""

    def __init__(self, state: RoundState, snake: SnakeState, mirror: Mirror) -> None:
        self.lead = 0  # In moves.
        self.cells = list(snake.cells)
        self.heading, self._is_waiting = snake.heading, snake.tally.waiting
        self.behind: int | None = None  # The cell that the tail left last.
        self._state, self._snake, self._mirror = state, snake, mirror
        self._pending: deque[TurnRequest] = deque()  # Sent, and not yet taken by the host.
        self._unseen: deque[TurnRequest] = deque()  # Pending, and not yet drawn.
        self._last_id = 0
        self._tails_move_first = phases_of(mirror.rules).tails_move_first

    @property
    def facing(self) -> Direction:
        """The direction to draw the head in. It shows a turn before the move that makes it."""
        return self._unseen[0].way if self._unseen else self.heading

    def steer(self, way: Direction) -> TurnRequest | None:
        """Queue a turn and return the request to send, or None if it would do nothing."""
        unseen, is_full = self._unseen, len(self._pending) >= limits.MOST_TURNS
        if not self._snake.tally.health or is_full or len(unseen) >= _MOST_UNSEEN_TURNS:
            return None
        is_moving = bool(unseen) or not self._is_waiting
        if is_moving and not self._is_a_turn(unseen[-1].way if unseen else self.heading, way):
            return None
        self._last_id = max(self._last_id, self._snake.taken) + 1
        after = unseen[-1].step if unseen else 0
        turn = TurnRequest(way, self._last_id, max(after, self._state.step + self.lead) + 1)
        self._pending.append(turn)
        unseen.append(turn)
        return turn

    def set_lead(self, round_trip: float) -> None:
        """Choose how many moves ahead to draw, from the round trip in seconds."""
        moves = round_trip / self._state.interval - _UNNOTICED_LAG
        if moves > self.lead or moves < self.lead - 1 - _SLACK or moves < -_UNNOTICED_LAG / 2:
            self.lead = min(_MOST_LEAD, max(0, math.ceil(moves)))

    def guess(self) -> None:
        """Work out `cells` afresh. The mirror must show the host's latest state."""
        snake, step = self._snake, self._state.step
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
        """Make the first pending turn that is due and changes something, as the host will."""
        rules = self._mirror.rules
        while self._unseen and self._unseen[0].step <= self._state.step + move:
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
        """Advance the predicted snake one cell. Returns False if prediction must stop here."""
        cell = self._mirror.cell_after(self.cells[0], self.heading)
        if not self._is_open(cell, move) or len(self.cells) >= self._state.area:
            return False
        is_a_meal = cell in self._state.things["foods"]
        self.cells.insert(0, cell)
        if not is_a_meal or self._tails_move_first:
            self.behind = self.cells.pop()
        if is_a_meal and self._tails_move_first:
            self.cells.append(self.cells[-1])
        return not (is_a_meal and self._mirror.rules.swap_ends)

    def _is_a_turn(self, heading: Direction, way: Direction) -> bool:
        is_ignored = way is heading.opposite and self._mirror.rules.reverse_key == "ignored"
        return way is not heading and not is_ignored

    def _is_open(self, cell: int, move: int) -> bool:
        """Whether a cell is free `move` moves from now, when tails will have moved on."""
        if cell in self.cells:
            is_tail = cell == self.cells[-1] != self.cells[-2] if len(self.cells) > 2 else False
            return is_tail and self._mirror.rules.tail == "safe"
        what = grid_of(self._mirror)[cell]
        if what != Cell.BODY:
            return what in _OPEN
        moving = (s.cells for s in self._state.snakes if s.tally.health)
        gone = move if self._tails_move_first else move - 1  # The segments that have moved on.
        return any(cell in cells and cells.index(cell) >= len(cells) - gone for cells in moving)
