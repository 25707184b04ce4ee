"""Ratings on the Elo scale, by the Bradley-Terry model, from all the games at once.

Each bot has a strength, and beats another with odds of e to the power of their difference. The
ratings are the strengths that make the results most likely.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

Matrix = list[list[float]]

MEAN = 1500
_ELO = 400 / math.log(10)  # So that 400 points are odds of ten to one.
_ERRORS_IN_95_PERCENT = 1.96
_DRAWS_A_BOT = 0.5  # Added over all its rivals, when some pairs have not met.
_LONGEST_STEP, _CLOSE_ENOUGH = 1.0, 1e-6
_MOST_STEPS = 200  # Several times what the most lopsided results need.


class Rating(NamedTuple):
    """A bot's rating, with the ends of its 95% confidence interval."""

    value: float
    low: float
    high: float


def ratings(points: Sequence[Sequence[float]]) -> list[Rating]:
    """Rates the bots. `points[a][b]` is what a scored against b: 1 a win, and a half a draw."""
    bots = range(len(points))
    # Each pair is given one more draw, or a bot that won everything would be infinitely strong.
    # If some pairs have not met, those draws could outweigh the real games, so they count less.
    have_all_met = all(points[a][b] or points[b][a] for a, b in combinations(bots, 2))
    draw = 1 if have_all_met else min(1, _DRAWS_A_BOT / (len(points) - 1))
    padded = [[0.0 if a == b else points[a][b] + draw / 2 for b in bots] for a in bots]
    strengths, covariance = _fit(padded)
    found = []
    for bot in bots:
        value = MEAN + _ELO * strengths[bot]
        margin = _ERRORS_IN_95_PERCENT * _ELO * math.sqrt(covariance[bot][bot])
        # The games set no ceiling on a bot that dropped no point, and no floor if it took none.
        took, dropped = any(points[bot]), any(row[bot] for row in points)
        low, high = value - margin if took else -math.inf, value + margin if dropped else math.inf
        found.append(Rating(value, low, high))
    return found


def _fit(points: Matrix) -> tuple[list[float], Matrix]:
    """Fits the strengths, which add up to 0, by Newton's method. Also returns their covariance."""
    bots = range(len(points))
    strengths = [0.0 for _ in bots]
    for _ in range(_MOST_STEPS):
        surplus = [0.0 for _ in bots]  # The points taken, less those that the strengths predict.
        information = [[0.0 for _ in bots] for _ in bots]
        for a in bots:
            for b in bots:
                games = points[a][b] + points[b][a]
                chance = 1 / (1 + math.exp(strengths[b] - strengths[a]))
                surplus[a] += points[a][b] - games * chance
                information[a][a] += games * chance * (1 - chance)
                information[a][b] -= games * chance * (1 - chance)
        # Games tell only of differences, so this has no inverse until the mean is pinned down.
        covariance = _plus(_inverse(_plus(information, 1 / len(bots))), -1 / len(bots))
        steps = [sum(row[b] * surplus[b] for b in bots) for row in covariance]
        longest = max(map(abs, steps))
        if longest < _CLOSE_ENOUGH:
            break
        share = min(1, _LONGEST_STEP / longest)
        strengths = [strengths[bot] + share * steps[bot] for bot in bots]
    return strengths, covariance


def _plus(matrix: Matrix, number: float) -> Matrix:
    return [[entry + number for entry in row] for row in matrix]


def _inverse(matrix: Matrix) -> Matrix:
    """Inverts a positive definite matrix by Gauss-Jordan elimination, which needs no row swaps."""
    size = len(matrix)
    rows = [row + [1.0 if b == a else 0.0 for b in range(size)] for a, row in enumerate(matrix)]
    for n in range(size):
        pivot = [entry / rows[n][n] for entry in rows[n]]
        rows = [[x - row[n] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[n] = pivot
    return [row[size:] for row in rows]
