"""The interfaces that a game's replays implement, so that the replay viewer can play them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol

from gridcade._store.replay_file import Stored
from gridcade._ui.board import Board
from gridcade._ui.view import Stat, Text


class Playback(ABC):
    """A replay being played back, which can step on or jump to any move.

    Each of its `moves` has one letter for each player.
    """

    board: Board

    def __init__(self, moves: Sequence[str], position: int) -> None:
        self.moves, self.length = moves, len(moves)
        self.seek(position)

    @abstractmethod
    def pace(self) -> float:
        """Return the speed of the original game, in moves a second."""

    @abstractmethod
    def tally(self) -> tuple[Stat, ...]:
        """Return the figures, such as the score, to show beside the count of moves."""

    def tally_for_gif(self) -> tuple[Stat, ...]:
        """Return the figures to show in a GIF, which has no count of moves beside them."""
        return self.tally()

    def notice(self) -> Text | None:
        """Return a message about the current position, if there is one."""
        return None

    @abstractmethod
    def set_up(self, position: int) -> None:
        """Make a new `board`, on which the first `position` moves have been made."""

    @abstractmethod
    def make_move(self, letter: str, now: float, interval: float) -> None: ...

    def step(self, now: float, interval: float) -> None:
        self.position += 1
        self.make_move(self.moves[self.position - 1], now, interval)

    def seek(self, position: int) -> None:
        position = min(self.length, max(0, position))
        self.position = max(0, position - 1)
        self.set_up(self.position)
        if position:
            self.step(float("-inf"), 1)


class Replay(Stored, Protocol):
    """A recorded game that can be named and watched, whichever game it is of."""

    @property
    def file_stem(self) -> str:
        """The start of the file name for an exported replay."""

    def name(self) -> str:
        """What was played, in words."""

    def result(self) -> str: ...

    def playback(self, position: int = 0) -> Playback: ...
