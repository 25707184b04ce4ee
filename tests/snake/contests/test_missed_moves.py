"""Under Battlesnake's rules, a bot that gives no move has its last one repeated."""

from itertools import count

from gridcade.snake import Game, load_rules, play_game
from gridcade.snake._bots.bot import Bot, overrun
from gridcade.snake._contests import contest as contests
from gridcade.snake._contests.reasons import reason_for

ENDLESS = load_rules("battlesnake").replace(edge="wrap")


class Stuck(Bot):
    def choose(self, view):
        raise overrun(2000)


def played(rules):
    contest = contests.Contest(Game(rules, seed=1), [Stuck()])
    while not contest.over:
        contest.step()
    return contest


def test_one_error_costs_one_move_and_not_the_game():
    def choose(view):
        return "left" if view.steps != 3 else None

    result = play_game(ENDLESS.replace(least_food=0, food_chance=0), [choose], seed=1)
    assert (result.repeated, result.errors, result.steps >= 100) == ((1,), (None,), True)


def test_a_snake_that_drifts_into_a_wall_counts_towards_retirement():
    contest = played(load_rules("battlesnake"))
    assert (contest.deaths[0][1].cause, contest.forfeits) == ("wall", {})
    assert (reason_for(contest, 0), contest.misses[0].count) == ("overrun", contest.game.steps)


def test_a_stuck_bot_is_not_waited_for_until_it_starves(monkeypatch):
    monkeypatch.setattr(contests, "now", count(step=2).__next__)
    contest = played(ENDLESS)
    assert (contest.forfeits, reason_for(contest, 0)) == ({0: 3}, "overrun")
