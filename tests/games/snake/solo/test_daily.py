import hashlib
import json
import time
from datetime import date, timedelta
from functools import cache

import pytest

from gridcade._core.errors import GridcadeError
from gridcade._games.snake.records.daily_rules import daily_rules, daily_seed, two_twist_rules
from gridcade._games.snake.records.replays import SnakeReplay, read_replay
from gridcade._games.snake.records.scores import SCORES
from gridcade._games.snake.solo.title import DailyTitle
from gridcade._games.snake.words import twists_of
from gridcade._store.replay_file import to_data
from gridcade.snake import Game, load_rules
from gridcade.snake._facade import TWISTS, load_variant, map_rows
from tests.support.player import Player, from_home

ARCADE = load_variant("arcade")
DAYS = [(date(2026, 12, 1) + timedelta(days=n)).isoformat() for n in range(3 * 365)]


@pytest.fixture
def on(monkeypatch):
    return lambda day: monkeypatch.setattr(time, "gmtime", lambda: time.strptime(day, "%Y-%m-%d"))


def left_alone(day, rules):
    """Steered only when it waits."""
    game = Game(rules, seed=daily_seed(day))
    while not game.over and game.steps < 1000:
        game.step(game.view().safe_turns[0] if game.snake.waiting else None)
    variant = ARCADE._replace(name="daily", title="Daily", rules=rules)
    return SnakeReplay(variant, game.seed, 7, daily=day).with_result(game)


def play(foods=1):
    """By the nearest safe way to a food, and then into whatever comes."""
    player = Player(DailyTitle).start()
    game = player.game
    while not game.over:
        safe, head = game.view().safe_turns, game.snake.head
        if safe and (game.snake.eaten < foods or game.snake.waiting):
            x, y = min(game.foods, key=lambda food: abs(food.x - head.x) + abs(food.y - head.y))
            way = min(safe, key=lambda w: abs(head.step(w).x - x) + abs(head.step(w).y - y))
            player.press(way.value)
        player.move()
    return player.wait(2)


@pytest.mark.parametrize(
    ("rules_of", "count", "expected"),
    [(daily_rules, 1, "a39068f556452285"), (two_twist_rules, 2, "661241aa29d2519c")],
)
def test_three_years_of_challenges_can_be_played_and_end_and_never_change(
    rules_of, count, expected
):
    digest, rows_of = hashlib.sha256(), cache(map_rows)
    for day in DAYS:
        rules = rules_of(day)
        assert len(twists_of(rules)) == count
        replay = left_alone(day, rules)
        assert replay.outcome == "crashed"
        assert len(replay.moves) > 3, "it starts facing a wall"
        twists = [getattr(rules, option) for option, _ in TWISTS.values()]
        digest.update(json.dumps([rows_of(rules.map), twists]).encode())
    assert digest.hexdigest()[:16] == expected


def test_a_replay_verifies_with_that_days_rules_or_with_those_of_an_older_release():
    for day in DAYS[:30]:
        read_replay(to_data(left_alone(day, daily_rules(day)))).verify()
        read_replay(to_data(left_alone(day, two_twist_rules(day)))).verify()
    old = left_alone(DAYS[0], load_rules("arcade"))
    old.verify()
    assert old.name() == "Daily 2026-12-01, speed 7"
    with pytest.raises(GridcadeError, match="its rules are not those of the daily"):
        left_alone(DAYS[0], daily_rules(DAYS[0]).replace(foods=20)).verify()


def test_a_score_under_an_older_releases_rules_keeps_its_table_and_its_streak(on, command):
    on("2027-01-02")
    old, player = left_alone("2027-01-02", two_twist_rules("2027-01-02")), Player(DailyTitle)
    player.store.write_now(lambda db: SCORES.insert(db, "old", old))
    player.quit()
    assert "Your streak is 1 day." in Player(DailyTitle).text
    play().quit()
    tables = command("scores").out
    assert "Daily 2027-01-02, switchback, shrinking food, crates, speed 7" in tables
    assert "Daily 2027-01-02, wormholes, poison, speed 6" in tables


def test_the_streak_grows_lasts_through_the_next_day_and_then_breaks(on):
    for day in ("2026-12-31", "2027-01-01"):
        on(day)
        player = play(foods=0)
    assert "Your streak is 2 days." in player.text
    on("2027-01-02")
    assert "Your streak is 2 days." in Player(DailyTitle).text
    assert "Streak 2." in from_home("snake").text
    on("2027-01-03")
    assert "streak" not in Player(DailyTitle).text
    assert "Your streak is 1 day." in play(foods=0).text


def test_the_line_to_share_is_copied_and_shown(on):
    day = "2027-01-02"
    on(day)
    ending = play()
    for player in (ending, Player(DailyTitle)):
        copied = []
        player.app.context.copy = copied.append
        assert [player.click("[ Share ]").message] == copied
        assert copied[0].startswith(f"gridcade Daily {day}, ")
        assert copied[0].endswith(f"speed 6: score {ending.game.snake.score}, streak 1")


def test_the_days_best_can_be_shared_at_any_speed(on):
    on("2027-01-02")
    score = play().game.snake.score
    player = Player(DailyTitle).press("down", "right")
    assert f"Your best today is {score} (6 moves/s)." in player.text
    assert f"speed 6: score {score}," in player.click("[ Share ]").message
