"""A Sokoban game's undo steps, and its abandoned lines (move sequences that were undone)."""

from gridcade.sokoban import Game
from gridcade.sokoban._facade import RESTART, count_pushes, history_of


class Timeline:
    """Groups a game's moves into actions to undo, and notes the lines of play that are abandoned.

    Call `update` after the game has changed.
    """

    def __init__(self, game: Game) -> None:
        self.left_lines: list[str] = []  # As LURD from the start, until they are stored.
        self._game = game
        self._history, self.done = history_of(game)
        self._actions: dict[int, int] = {}  # The start and end of each multi-move undo step.

    @property
    def line(self) -> str:
        """The moves since the start or the last restart, with those that are there to redo."""
        return self._history[self.done - self._game.moves :].partition(RESTART)[0]

    def update(self) -> None:
        old = self._history
        self._history, self.done = history_of(self._game)
        if self._history.startswith(old):
            return
        pairs = enumerate(zip(old, self._history, strict=False))
        fork = next((n for n, (was, now) in pairs if was != now), len(self._history))
        self._actions = {start: end for start, end in self._actions.items() if end <= fork}
        self._leave(old, fork)

    def leave_all(self) -> None:
        """Mark every line of the history as abandoned, because the game is being replaced."""
        self.update()
        self._leave(self._history, 0)

    def join_since(self, start: int) -> None:
        """Group the moves made since history position `start` into one undo step."""
        self.update()
        if self.done > start:
            self._actions = {a: b for a, b in self._actions.items() if b <= start or a >= self.done}
            self._actions[start] = self.done

    def moves_to_undo(self) -> int:
        return next((end - start for start, end in self._actions.items() if end == self.done), 1)

    def moves_to_redo(self) -> int:
        return self._actions.get(self.done, self.done + 1) - self.done

    def _leave(self, history: str, fork: int) -> None:
        """Record as abandoned each line that goes past the first `fork` entries of the history."""
        shared = history[:fork].rpartition(RESTART)[2]
        for rest in history[fork:].split(RESTART):
            if count_pushes(rest):  # A mere walk is not worth keeping.
                self.left_lines.append(shared + rest)
            shared = ""
