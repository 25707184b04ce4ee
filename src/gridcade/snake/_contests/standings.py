"""The table of a tournament, and the record of each bot that it is made from."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gridcade.snake._contests.ratings import Rating, ratings
from gridcade.snake._contests.reasons import Attendance
from gridcade.snake._contests.single_game import GameResult


class Timing(NamedTuple):
    """How long a bot has taken over its moves."""

    moves: int = 0
    seconds: float = 0
    longest: float = 0
    waited: float = 0  # The seconds with loading, and the way to its process and back.

    def plus(self, other: Timing) -> Timing:
        longest = max(self.longest, other.longest)
        seconds, waited = self.seconds + other.seconds, self.waited + other.waited
        return Timing(self.moves + other.moves, seconds, longest, waited)


class Standing(NamedTuple):
    """How a bot did in a tournament. `low` and `high` are its rating's 95% confidence interval."""

    bot: str
    number: int  # Its place in the list of bots, from 0.
    rating: float | None  # None if it was retired, or has no games to be rated by.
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
    why_lost: dict[str, int]  # The number of games for each reason.
    why_drawn: dict[str, int]
    retired: str | None  # Why it was taken out of the tournament, if it was.


class Record:
    """What one bot has done so far."""

    def __init__(self, bots: int) -> None:
        self.won = 0
        self.points, self.timing = [0.0] * bots, Timing()
        self.rivals: set[int] = set()
        self.losses: list[GameResult] = []
        self.faults: list[tuple[int, GameResult]] = []
        self.why_lost, self.why_drawn = Counter[str](), Counter[str]()
        self.retired: str | None = None
        self._attendance = Attendance()

    @property
    def seconds_a_game(self) -> float:
        """How long a game has waited for this bot, on average. It is 0 before the first."""
        games = self.won + self.why_lost.total() + self.why_drawn.total()
        return self.timing.waited / max(1, games)

    def add(
        self, result: GameResult, seat: int, rival: int, reason: str | None, timing: Timing
    ) -> None:
        """Count one game. `reason` is why the bot lost or drew, or None if it won."""
        self.timing = self.timing.plus(timing)
        self.rivals.add(rival)
        if reason is None:
            self.won += 1
            self.points[rival] += 1
        elif result.winner is None:
            self.why_drawn[reason] += 1
            self.points[rival] += 0.5
        else:
            self.why_lost[reason] += 1
            self.losses.append(result)
        if result.errors[seat]:
            self.faults.append((seat, result))
        self.retired = self._attendance.add(reason, result.errors[seat])


def standings(names: Sequence[str], records: Sequence[Record]) -> list[Standing]:
    """The tournament's table: best first, then bots with no rating, then retired ones."""
    rated = ratings_of(records)
    table = [
        Standing(
            names[number],
            number,
            rating=rated[number].value if number in rated else None,
            low=rated[number].low if number in rated else -math.inf,
            high=rated[number].high if number in rated else math.inf,
            won=record.won,
            drawn=record.why_drawn.total(),
            lost=record.why_lost.total(),
            points=tuple(record.points),
            mean_ms=1000 * record.timing.seconds / max(1, record.timing.moves),
            longest_ms=1000 * record.timing.longest,
            losses=tuple(record.losses),
            faults=tuple(record.faults),
            why_lost=dict(record.why_lost),
            why_drawn=dict(record.why_drawn),
            retired=record.retired,
        )
        for number, record in enumerate(records)
    ]
    return sorted(table, key=_rank)


def _rank(standing: Standing) -> tuple[bool, float]:
    # Rounded, so that equals stay in the order that they were given in.
    rating = -math.inf if standing.rating is None else round(standing.rating, 6)
    return standing.retired is not None, -rating


def ratings_of(records: Sequence[Record]) -> dict[int, Rating]:
    """Rates the bots, ignoring games against a retired bot, as only some rivals played those."""
    left = {number for number, record in enumerate(records) if record.rivals and not record.retired}
    rated = sorted(left if len(left) == 1 else (n for n in left if records[n].rivals & left))
    if not rated:
        return {}
    points = [[records[a].points[b] for b in rated] for a in rated]
    return dict(zip(rated, ratings(points), strict=True))
