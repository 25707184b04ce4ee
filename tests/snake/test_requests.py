"""Positions as Battlesnake's requests: those that we send, and `View.from_request`."""

import copy
import json
import random

import pytest

from gridcade import Direction, GridcadeError
from gridcade.snake import Game, Outcome, View, load_rules
from gridcade.snake._bots.own.battlesnake import game_state
from tests.support.requests import request, snake

RULES = load_rules("battlesnake")
ME, RIVAL = snake("me", (1, 1), (1, 0), (0, 0), health=54), snake("rival", (3, 2), (4, 2), (4, 2))


def facts(view):
    living = [(s.cells, s.heading, s.energy) for s in view.snakes if s.alive]
    me = (view.me.cells, view.safe_turns) if view.me.alive else None
    return living, me, view.foods, sorted(view.extras.hazards), view.steps, view.rules


@pytest.mark.parametrize(
    ("snakes", "options", "name", "game_map"),
    [
        (4, {}, "standard", "standard"),
        (1, {"width": 5, "height": 8, "food_chance": 60}, "solo", "standard"),
        (3, {"edge": "wrap", "width": 6, "height": 7, "least_food": 4}, "wrapped", "standard"),
        (8, {"hazard_every": 3, "hazard_damage": 30}, "royale", "royale"),
        (2, {"hazard_every": 4, "edge": "wrap"}, "wrapped", "royale"),
    ],
)
def test_our_own_requests_give_the_same_position_and_the_same_future(
    snakes, options, name, game_map
):
    luck, meals = random.Random(1), 0
    for seed in range(6):
        game = Game(RULES.replace(**options), seed=seed, snakes=snakes)
        while not game.over:
            views = [game.view(seat) for seat in range(snakes)]
            turns = [luck.choice(view.safe_turns or tuple(Direction)) for view in views]
            view = luck.choice(views)
            state = game_state(view, "id", 500, {})
            assert (state["game"]["ruleset"]["name"], state["game"]["map"]) == (name, game_map)
            read = View.from_request(json.dumps(state))
            assert facts(read) == facts(view)
            of_the_living = [turns[each.number] for each in view.snakes if each.alive]
            assert facts(read.after(*of_the_living))[:5] == facts(view.after(*turns))[:5]
            game.step(*turns)
        assert View.from_request(game_state(game.view(), "id", 500, {})).over or game.snake.alive
        meals += sum(each.eaten for each in game.snakes)
    assert meals > 3


@pytest.mark.parametrize("form", [dict, json.dumps, lambda data: json.dumps(data).encode("utf-16")])
def test_a_request_is_read_with_y_upwards(form):
    data = request(RIVAL, ME, you=ME, food=[(0, 3)], hazards=[(2, 1), (2, 1), (1, 9)])
    view = View.from_request(form(data | {"new": [None]}))
    assert str(view).split()[:4] == ["*....", "...A<", ".B~..", ">^..."]
    assert (view.me.energy, view.me.heading, len(view.snakes[0])) == (54, Direction.UP, 3)
    assert (view.steps, view.after("right", "right").me.energy) == (7, 54 - 1 - 2 * 14)
    assert View.from_request(data, you="Snake rival").me.heading is Direction.LEFT


def test_a_dead_you_is_off_the_field():
    dead = snake("me", (-1, 0), (0, 0), (1, 0))
    view = View.from_request(request(RIVAL, you=dead))
    assert (view.me.alive, view.me.on_field, view.outcome) == (False, False, Outcome.OUTLIVED)
    assert str(view).split()[:4] == [".....", "...A<", ".....", "....."]
    assert View.from_request(request(you=dead)).outcome is Outcome.CRASHED


def test_the_dead_are_told_of_the_move_that_killed_them():
    one, other = snake("a", (1, 1), (0, 1), (0, 0)), snake("b", (3, 1), (4, 1), (4, 0))
    view = View.from_request(request(one, other, food=[(2, 1)]))
    told = game_state(view.after("right", "left"), "id", 500, {})
    assert (told["board"]["snakes"], told["you"]["health"]) == ([], 100)
    assert told["you"]["body"] == snake("a", (2, 1), (1, 1), (0, 1), (0, 1))["body"]
    told = game_state(view.after("down", "up").after("down", "up"), "id", 500, {})["you"]
    assert (told["head"], told["health"]) == ({"x": 1, "y": -1}, 88)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("{", "not JSON"),
        (b"\xff", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ([], "a JSON object"),
        ({"winnerId": ""}, "has no board"),
        (request(ME, ruleset="constrictor"), "does not follow the ruleset 'constrictor'"),
        (request(ME, ruleset="gridcade_wrapped"), "does not follow"),
        (request(ME, ME), "same id"),
        (request(ME, snake("b", (1, 1))), "lies on something else"),
        (request(snake("a", (0, 0), (4, 0))), "has a gap"),
        (request(snake("a", (5, 0))), "outside the board"),
        (request(snake("a")), "is empty"),
        (request(ME, food=[(0, 4)]), "board.food has a cell that is outside"),
        (request(ME, size=(10**9, 4)), "board.width must be"),
        (request(snake("a", (0.5, 0))), r"board.snakes\[0\].body\[0\].x must be a whole number"),
        (request(*(snake(str(n), (n % 5, n // 5)) for n in range(9))), "1 to 8 snakes"),
    ],
    ids=range(16),
)
def test_a_bad_request_names_its_fault(data, cause):
    with pytest.raises(GridcadeError, match=cause):
        View.from_request(data)


def test_no_damaged_field_raises_anything_else():
    def places(part):
        for key in list(part) if isinstance(part, dict) else range(len(part)):
            yield part, key
            if isinstance(part[key], dict | list):
                yield from places(part[key])

    sound = game_state(Game(RULES.replace(hazard_every=5), seed=1, snakes=2).view(), "id", 500, {})
    data, refused = copy.deepcopy(sound), 0
    for part, key in places(data):
        kept = part[key]
        for part[key] in (None, True, -1, 0, 10**30, 1.5, "", "x", [], [1], {}):
            try:
                View.from_request(data).after("up")
            except GridcadeError:
                refused += 1
        part[key] = kept
    assert (data, refused > 300) == (sound, True)
