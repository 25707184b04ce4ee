"""The table of a tournament."""

from collections.abc import Sequence
from typing import NamedTuple

from gridcade.snake._bots.ratings import ratings
from gridcade.snake._bots.runner import GameResult
from gridcade.snake._bots.timing import Timing


class Standing(NamedTuple):
    """How a bot did in a tournament. `low` and `high` are its rating's 95% confidence interval."""

    bot: str
    number: int  # Its place in the list of bots, from 0.
    rating: float
    low: float
    high: float
    won: int
    drawn: int
    lost: int
    points: tuple[float, ...]  # Against each bot, by number. A draw is half a point.
    mean_ms: float
    longest_ms: float
    losses: tuple[GameResult, ...]
    faults: tuple[tuple[int, GameResult], ...]  # The games that it forfeited, each with its seat.


class Record:
    def __init__(self, bots: int) -> None:
        self.won = self.drawn = 0
        self.points, self.timing = [0.0] * bots, Timing()
        self.losses: list[GameResult] = []
        self.faults: list[tuple[int, GameResult]] = []

    def add(self, result: GameResult, seat: int, rival: int, timing: Timing) -> None:
        self.timing = self.timing.plus(timing)
        if result.winner == seat:
            self.won += 1
            self.points[rival] += 1
        elif result.winner is None:
            self.drawn += 1
            self.points[rival] += 0.5
        else:
            self.losses.append(result)
        if result.errors[seat]:
            self.faults.append((seat, result))


def standings(names: Sequence[str], records: Sequence[Record]) -> list[Standing]:
    rated = ratings([record.points for record in records])
    table = [
        Standing(
            names[number],
            number,
            *rated[number],
            won=record.won,
            drawn=record.drawn,
            lost=len(record.losses),
            points=tuple(record.points),
            mean_ms=1000 * record.timing.seconds / max(1, record.timing.moves),
            longest_ms=1000 * record.timing.longest,
            losses=tuple(record.losses),
            faults=tuple(record.faults),
        )
        for number, record in enumerate(records)
    ]
    # Rounded, so that equals stay in the order that they were given in.
    return sorted(table, key=lambda standing: -round(standing.rating, 6))
