import pickle

import pytest

from gridcade.snake import Game, load_map, load_rules
from gridcade.snake._bots.own.view_stream import ViewReceiver, ViewSender
from gridcade.snake._facade import TWISTS, Contest, bundled_maps, make_bot
from tests.support.mixes import contents

PORTALS = next(ground for ground in map(load_map, bundled_maps()) if ground.portals)


def described(view):
    return view.me.number, view.safe_turns, view._phases, contents(view._position)


def test_views_arrive_whole_and_can_look_ahead_from_game_to_game():
    sender, receiver = ViewSender(), ViewReceiver()
    twists = dict(TWISTS[name] for name in ("walls", "poison", "shrink"))
    for rules in (
        load_rules("molt").replace(map=PORTALS, mode="feast"),
        load_rules("wrap").replace(width=9, height=8, mode="royale", round_moves=40, **twists),
        load_rules("battlesnake").replace(edge="wrap", hazard_every=5),
    ):
        contest = Contest(Game(rules, seed=3, snakes=2), [make_bot("medium"), make_bot("medium")])
        while not contest.over and contest.game.steps < 60:
            for view in map(contest.game.view, (0, 1)):
                copy = receiver.view(pickle.loads(pickle.dumps(sender.changes(view))))
                assert described(copy) == described(view)
                assert repr((copy.foods, copy.me.head)) == repr((view.foods, view.me.head))
                assert described(copy.after("up")) == described(view.after("up"))
            contest.step()


@pytest.mark.parametrize("ground", [None, PORTALS])
def test_a_move_sends_little_and_nothing_of_the_random_numbers(ground):
    sender, rules = ViewSender(), load_rules("wrap").replace(map=ground)
    game = Game(rules, seed=0x1234567890, snakes=2)
    first = pickle.dumps(sender.changes(game.view()))
    game.step()
    second = pickle.dumps(sender.changes(game.view()))
    assert len(second) < rules.width * rules.height + 700
    assert b"gridcade" not in second  # No class is named.
    assert (b"Rng" in first, game.seed.to_bytes(5, "little") in first) == (False, False)
