"""A game of Sokoban: the position, the rules for moving, and the undo history."""

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.geometry import BY_LETTER, LETTERS, Direction, Point
from gridcade._core.language import tr
from gridcade.sokoban._deadlocks import lost_boxes
from gridcade.sokoban._events import BoxMoved, Event, Rearranged, Walked, Won
from gridcade.sokoban._level import Level, refusal
from gridcade.sokoban._moves import plain_moves
from gridcade.sokoban._paths import reachable, walk

# The history is LURD, with this mark where the player restarted.
RESTART = "!"


def _check_direction(direction: object) -> None:
    if not isinstance(direction, Direction):
        raise GridcadeError(f"a move must be a Direction, not {direction!r}; play takes LURD")


class Game:
    """One level in play, with undo and redo.

    Each action returns its events, and an empty list if nothing happened.

    Goals are terrain. They belong to the level and never change, so one that a box or the
    player covers needs no putting back.
    """

    player: Point
    moves: int
    pushes: int

    def __init__(self, level: Level) -> None:
        if level.error:
            raise refusal(level)
        self.level = level
        self._history: list[str] = []
        self._done = 0  # What follows this many entries of the history is there to redo.
        self._set_up()

    def __str__(self) -> str:
        """The position as XSB."""
        rows = (
            "".join(self.at((x, y)) for x in range(self.level.width)).rstrip()
            for y in range(self.level.height)
        )
        return "\n".join(rows)

    @property
    def boxes(self) -> frozenset[Point]:
        return frozenset(self._boxes)

    @property
    def won(self) -> bool:
        """Every box is on a goal. A level that starts that way needs a push first."""
        return self._boxes_to_go == 0 and self.pushes > 0

    @property
    def lurd(self) -> str:
        """The moves from the start to this position, with pushes in capitals."""
        return "".join(self._history[self._done - self.moves : self._done])

    def at(self, cell: tuple[int, int]) -> str:
        """What is on `cell`, as its XSB character."""
        if cell in self.level.walls:
            return "#"
        is_goal = cell in self.level.goals
        if cell == self.player:
            return "+" if is_goal else "@"
        if cell in self._boxes:
            return "*" if is_goal else "$"
        return "." if is_goal else " "

    def copy(self) -> "Game":
        """Return an independent game with this position and history. The level is shared."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._boxes, twin._history = self._boxes.copy(), self._history.copy()
        return twin

    __copy__ = copy

    def legal_pushes(self) -> list[tuple[Point, Direction]]:
        """Each box that the player can walk to and push, with the way, in reading order."""
        region, free = reachable(self), self.level.floor - self._boxes
        return [
            (box, way)
            for box in sorted(self._boxes, key=lambda box: (box.y, box.x))
            for way in Direction
            if box.step(way, -1) in region and box.step(way) in free
        ]

    def is_deadlocked(self) -> bool:
        """Whether a box is on a dead square, or frozen off a goal. False proves nothing."""
        return bool(lost_boxes(self.level, self._boxes))

    def push(self, box: tuple[int, int], direction: Direction) -> list[Event]:
        """Walk by the shortest way to a box, and push it one cell. It must be a legal push."""
        _check_direction(direction)
        box = Point(*box)
        can_move = box in self._boxes and box.step(direction) in self.level.floor - self._boxes
        ways = walk(self, box.step(direction, -1)) if can_move else None
        if ways is None:
            raise GridcadeError(f"{tuple(box)}, {quote(direction)} is not among the legal pushes")
        return [event for way in (*ways, direction) for event in self.move(way)]

    def move(self, direction: Direction) -> list[Event]:
        """Walk one cell, pushing the box on it if the cell beyond is free."""
        _check_direction(direction)
        letter = self._letter_for(direction)
        return self._record(letter) if letter else []

    def play(self, lurd: str) -> None:
        """Make a string of moves, in either case. If one is impossible, none is made."""
        moves = plain_moves(lurd)
        history, done = self._history.copy(), self._done
        for number, letter in enumerate(moves, 1):
            if not self._repeat(letter):
                while self._done > done:
                    self.undo()
                self._history = history
                raise GridcadeError(
                    tr("move {number}, {letter!r}, is blocked", number=number, letter=letter)
                )

    def restart(self) -> list[Event]:
        """Go back to the start, as one more action that can be undone."""
        return self._record(RESTART) if self.moves else []

    def undo(self) -> list[Event]:
        if not self._done:
            return []
        self._done -= 1
        entry = self._history[self._done]
        if entry == RESTART:
            for letter in "".join(self._history[: self._done]).rpartition(RESTART)[2]:
                self._apply(letter)
            return [Rearranged()]
        direction, here = BY_LETTER[entry.lower()], self.player
        self.player = here.step(direction, -1)
        self.moves -= 1
        events: list[Event] = [Walked(here, self.player)]
        if entry.isupper():
            self.pushes -= 1
            events.append(self._shift(*self._box_move(self.player, direction)[::-1]))
        return events

    def redo(self) -> list[Event]:
        if self._done == len(self._history):
            return []
        self._done += 1
        return self._apply(self._history[self._done - 1])

    def _deciding_cells(self, direction: Direction) -> tuple[Point, Point]:
        """Return the two cells that decide whether a move is possible."""
        return self.player.step(direction), self.player.step(direction, 2)

    def _letter_for(self, direction: Direction) -> str:
        """Return the move's LURD letter, a capital for a push, or "" if it is blocked."""
        floor, (ahead, beyond) = self.level.floor, self._deciding_cells(direction)
        if ahead not in floor:
            return ""
        if ahead not in self._boxes:
            return LETTERS[direction]
        return LETTERS[direction].upper() if beyond in floor and beyond not in self._boxes else ""

    def _saved(self) -> tuple[str, int]:
        """The whole history, and how much of it is done."""
        return "".join(self._history), self._done

    def _restore(self, history: str, done: object) -> None:
        """Replay in a new game the history that `_saved` returned, checking each move."""
        for entry in history:
            if not self._repeat(entry):
                raise GridcadeError(tr("the saved move {entry!r} is impossible", entry=entry))
        if not isinstance(done, int) or not 0 <= done <= len(history):
            raise GridcadeError(tr("the saved position is not in the history"))
        self._set_up()
        self._done = 0
        while self._done < done:
            self.redo()

    def _repeat(self, entry: str) -> list[Event]:
        """Make the move or restart that one entry of a history stands for."""
        if direction := BY_LETTER.get(entry.lower()):
            return self.move(direction)
        return self.restart() if entry == RESTART else []

    def _record(self, entry: str) -> list[Event]:
        # Repeating by hand the move that was undone keeps the rest to redo.
        if self._history[self._done : self._done + 1] != [entry]:
            self._history[self._done :] = [entry]
        return self.redo()

    def _apply(self, entry: str) -> list[Event]:
        if entry == RESTART:
            self._set_up()
            return [Rearranged()]
        direction, here = BY_LETTER[entry.lower()], self.player
        self.player = here.step(direction)
        self.moves += 1
        events: list[Event] = [Walked(here, self.player)]
        if entry.isupper():
            self.pushes += 1
            events.append(self._shift(*self._box_move(here, direction)))
            if self.won:
                events.append(Won())
        return events

    def _box_move(self, player: Point, direction: Direction) -> tuple[Point, Point]:
        """Where the box starts and ends when the player leaves `player` with one."""
        return player.step(direction), player.step(direction, 2)

    def _shift(self, start: Point, end: Point) -> BoxMoved:
        self._boxes.remove(start)
        self._boxes.add(end)
        if start in self.level.goals:
            self._boxes_to_go += 1
        if end in self.level.goals:
            self._boxes_to_go -= 1
        return BoxMoved(start, end)

    def _set_up(self) -> None:
        level = self.level
        self.player = level.player
        self.moves = 0
        self.pushes = 0
        self._boxes = set(level.boxes)
        self._boxes_to_go = len((level.boxes - level.goals) & level.floor)
