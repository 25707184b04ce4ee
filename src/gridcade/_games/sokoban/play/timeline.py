"""A game's history as the player thinks of it: actions to undo, and lines that were left."""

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
        self._actions: dict[int, int] = {}  # From the start to the end of each of several moves.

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
        """The game is being given up for another, so every line of its history is left."""
        self.update()
        self._leave(self._history, 0)

    def join_since(self, start: int) -> None:
        """The moves since `done` was `start` are one action."""
        self.update()
        if self.done > start:
            self._actions = {a: b for a, b in self._actions.items() if b <= start or a >= self.done}
            self._actions[start] = self.done

    def moves_to_undo(self) -> int:
        return next((end - start for start, end in self._actions.items() if end == self.done), 1)

    def moves_to_redo(self) -> int:
        return self._actions.get(self.done, self.done + 1) - self.done

    def _leave(self, history: str, fork: int) -> None:
        """Note each line that goes on after the first `fork` entries of the history."""
        shared = history[:fork].rpartition(RESTART)[2]
        for rest in history[fork:].split(RESTART):
            if count_pushes(rest):  # A mere walk is not worth keeping.
                self.left_lines.append(shared + rest)
            shared = ""
