"""The speed that the player has chosen, and the pace that follows from it."""

import math

from gridcade._core.language import tr
from gridcade._core.options import MIN_SPEED, TURN_BASED
from gridcade._ui.settings import NOTCHES
from gridcade._ui.view import Slider
from gridcade._ui.words import speed_text
from gridcade.snake._facade import GameState, is_exact, pace_of, round_length

# The speed slider's steps when watching a bot.
FAST_NOTCHES = (1, 2, 4, 6, 8, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000)
# After a delay of more seconds than this, missed moves are dropped, not made in a burst.
_MOST_LATE = 0.05


class Speed:
    """A speed in moves a second, or turn-based, with the steps in which a slider changes it."""

    def __init__(self, moves_per_second: float, notches: tuple[int, ...] = NOTCHES) -> None:
        self.chosen = moves_per_second
        self.notches = notches

    @classmethod
    def from_counted(cls, counted: float) -> "Speed":
        """Return the speed that a score or replay was played at: the inverse of `counted`."""
        return cls(TURN_BASED if counted == MIN_SPEED else counted)

    @property
    def by_turns(self) -> bool:
        return self.chosen == TURN_BASED

    @property
    def counted(self) -> float:
        """The speed that is stored with a score. A turn-based game counts as the slowest."""
        return self.chosen or MIN_SPEED

    def slider(self) -> Slider:
        notch = min(range(len(self.notches)), key=lambda n: abs(self.notches[n] - self.chosen))
        return Slider(
            "speed-bar", tr("Speed"), notch / (len(self.notches) - 1), speed_text(self.chosen)
        )

    def adjust(self, by: int) -> None:
        further = [notch for notch in self.notches[::by] if (notch - self.chosen) * by > 0]
        self.chosen = further[0] if further else self.chosen

    def slide(self, share: float) -> None:
        self.chosen = self.notches[round(share * (len(self.notches) - 1))]

    def pace(self, game: GameState) -> float:
        """The game's moves a second at present, which its rules may raise as the snake grows."""
        return pace_of(game, self.chosen)


def has_a_clock(game: GameState) -> bool:
    """Whether the game's mode has a set length, as a feast has."""
    return game.rules.mode != "survival" and not is_exact(game.rules)


def time_left(game: GameState, pace: float | None) -> str:
    """Return a timed round's time left at `pace` moves a second, or its moves left for None."""
    moves = max(0, round_length(game.rules) - game.steps)
    if pace is None:
        return str(moves)
    minutes, seconds = divmod(math.ceil(moves / pace), 60)
    return f"{minutes}:{seconds:02}"


def next_due(deadline: float, now: float) -> float:
    """Return the time to count a move from: its deadline unless far overdue, to avoid drift."""
    return deadline if now - deadline < _MOST_LATE else now
