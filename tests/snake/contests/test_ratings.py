import math
import random
from itertools import combinations

import pytest

from gridcade.snake._contests.ratings import ratings


def test_two_bots_have_the_log_odds_and_their_textbook_error():
    # With the added draw, 100 to 10.
    strong, weak = ratings([[0, 99.5], [9.5, 0]])
    margin = 1.96 * 400 / math.log(10) * math.sqrt(1 / 100 + 1 / 10) / 2
    assert strong == pytest.approx((1700, 1700 - margin, 1700 + margin))
    assert weak.value == pytest.approx(1300)


def test_a_clean_sweep_is_bounded_on_one_side_only():
    games = 10**6
    best, middle, worst = ratings([[0, games, games], [0, 0, games], [0, 0, 0]])
    assert (worst.low, best.high) == (-math.inf, math.inf)
    assert worst.value < worst.high < middle.low < middle.high < best.low < best.value


def test_ratings_predict_each_bots_points_however_lopsided_they_are():
    luck, bots = random.Random(1), range(5)
    for _ in range(30):
        points = [[0 if a == b else luck.choice([0, 0, 1, 10**6]) for b in bots] for a in bots]
        values = [rating.value for rating in ratings(points)]
        have_all_met = all(points[a][b] or points[b][a] for a in bots for b in range(a))
        draw = 1 if have_all_met else 0.5 / 4
        for a in bots:
            predicted = sum(
                (points[a][b] + points[b][a] + draw) * expected(values[a], values[b]) for b in bots
            )
            assert predicted == pytest.approx(sum(points[a]) + draw * len(bots) / 2, rel=1e-5)


def test_the_intervals_hold_the_true_ratings_95_times_in_100():
    true, luck, held = [1300, 1450, 1550, 1700], random.Random(1), []
    for _ in range(200):
        points = [[0] * 4 for _ in true]
        for a, b in list(combinations(range(4), 2)) * 20:
            winner, loser = (a, b) if luck.random() < expected(true[a], true[b]) else (b, a)
            points[winner][loser] += 1
        held += [r.low < value < r.high for r, value in zip(ratings(points), true, strict=True)]
    assert 0.93 < held.count(True) / len(held) < 0.98


def expected(rating, rival):
    return 1 / (1 + 10 ** ((rival - rating) / 400))
